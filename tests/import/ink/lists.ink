LIST Kit = rope, (lamp), map = 5, (oar)
LIST Sky = clear, (wet)
VAR bag = ()
{Kit} / {Kit + Sky} / {LIST_INVERT(Kit)} / {LIST_COUNT(Kit)} {LIST_VALUE(oar)}
~ bag += (map, rope)
{bag} / {bag ? rope} {bag has (rope, lamp)} {bag !? oar} / {bag ^ (rope, oar)}
{LIST_MIN(bag)} {LIST_MAX(bag)} / {LIST_RANGE(LIST_ALL(Kit), lamp, 5)} / {Kit(5)}
~ Sky--
{Sky} {Sky == clear} {oar > bag} {rope >= bag} {bag <= oar} {bag: full|empty}
~ bag = ()
{bag: full|empty}: {LIST_ALL(bag)}

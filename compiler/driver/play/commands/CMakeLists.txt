ssf_program(ssfc-play USES
    ssf_play
)
# It is only ever started by `ssfc`.
add_dependencies(ssfc-play ssfc)

// Draws what `ssfc explore --html` puts in its page. A story's text only ever becomes text nodes.

const report = JSON.parse(document.getElementById("report").textContent);

function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat(2)) if (child) made.append(child);
  return made;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const short = (number) => String(Number(number.toPrecision(6)));
const prose = (text) => text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));
const place = (entry) => entry.file && html("small", {}, `${entry.file}:${entry.line} `);
const section = (title, ...body) => document.body.append(html("h2", {}, title), ...body);
const list = (title, items) => items.length && section(title, html("ul", {}, items.map((item) => html("li", {}, item))));

function route(entry, name) {
  if (entry?.transcript === undefined) return null;
  return html("details", {}, html("summary", {}, `${name}, ${counted(entry.decisions, "decision")}`), html("pre", {}, entry.transcript));
}

function endings({ plays, endings: shares, errors, unfinished }) {
  const row = (name, count, more) =>
    html("tr", {}, html("td", {}, name), html("td", {}, `${((100 * count) / (plays || 1)).toFixed(1)}%`),
      html("td", { class: "share" }, html("div", { style: `width:${(100 * count) / (plays || 1)}%` })), html("td", {}, more));
  const rows = Object.entries(shares).sort((a, b) => b[1] - a[1]).map(([name, count]) => {
    const entry = report.end ?? report.endings[name];
    const verdict = entry?.reachable === false ? html("span", { class: "kind" }, "unreachable") : "not reached";
    return row(name || "The end", count, route(entry, "Walkthrough") ?? verdict);
  });
  if (errors) rows.push(row("(a story error)", errors));
  if (unfinished) rows.push(row("(no end)", unfinished));
  section("Endings", html("p", {}, `The share of ${counted(plays, "playthrough")} at random.`), html("table", {}, rows));
}

// `draw(x, y)` is given the two scales.
function chart(title, note, [left, right], [low, high], draw) {
  const x = (value) => 52 + (258 * (value - left)) / (right - left || 1);
  const y = (value) => 130 - (120 * (value - low)) / (high - low || 1);
  const label = (at, down, anchor, text) => svg("text", { x: at, y: down, "text-anchor": anchor }, text);
  return html("figure", {}, html("figcaption", {}, html("b", {}, title), html("span", {}, ` ${note}`)),
    svg("svg", { viewBox: "0 0 320 150", role: "img", "aria-label": title }, svg("path", { class: "axis", d: "M52 10V130H310" }), draw(x, y),
      label(48, 16, "end", short(high)), label(48, 132, "end", short(low)), label(52, 146, "start", short(left)),
      label(181, 146, "middle", "decisions"), label(310, 146, "end", short(right))));
}

function lengths({ length, lengths: counts }) {
  const width = Math.ceil((length.max + 1) / 40);
  const bins = Array(Math.floor(length.max / width) + 1).fill(0);
  for (const [decisions, plays] of counts) bins[Math.floor(decisions / width)] += plays;
  const bars = (x, y) => bins.map((plays, at) =>
    svg("rect", { class: "bar", x: x(at * width), y: y(plays), width: x(width) - x(0) - 0.5, height: y(0) - y(plays) }));
  section("Length of play", chart("Playthroughs", `median ${length.median}; 80% take ${length.p10} to ${length.p90}`,
    [0, bins.length * width], [0, Math.max(...bins)], bars));
}

function numbers({ numbers: all }) {
  const charts = Object.entries(all).filter(([, one]) => one.over_time.length).map(([name, { over_time: moments, at_end: end }]) => {
    const draw = (x, y) => {
      const points = (key) => moments.map((moment) => `${x(moment.decisions)},${y(moment[key])}`);
      const band = (low, high) => svg("polygon", { class: "band", points: [...points(low), ...points(high).reverse()].join(" ") });
      return [band("min", "max"), band("p10", "p90"), svg("polyline", { class: "median", points: points("median").join(" ") })];
    };
    const range = [Math.min(...moments.map((one) => one.min)), Math.max(...moments.map((one) => one.max))];
    return chart(name, `ends at ${short(end.min)} to ${short(end.max)}`, [0, moments.at(-1).decisions], range, draw);
  });
  const key = "Of the playthroughs that lasted so long: the median, the middle 80%, and all.";
  if (charts.length) section("Numbers over time", html("p", {}, key), html("div", { class: "charts" }, charts));
}

// Rows by the longest way from the start that does not go back.
function layOut({ nodes, edges }) {
  const next = nodes.map(() => []);
  for (const { from, to } of edges) next[from].push(to);
  const order = [], seen = new Set();
  for (const root of nodes.keys()) {
    if (seen.has(root)) continue;
    seen.add(root);
    for (const stack = [[root, 0]]; stack.length; ) {
      const top = stack.at(-1), to = next[top[0]][top[1]++];
      if (to === undefined) order.push(stack.pop()[0]);
      else if (!seen.has(to)) stack.push([to, seen.add(to) && 0]);
    }
  }
  const rank = new Map(order.reverse().map((node, at) => [node, at]));
  const boxes = nodes.map(({ label }) => ({
    row: 0, pull: 0, parents: 0, height: 15 * label.length + 12, width: 24 + 7 * Math.max(0, ...label.map((line) => line.length)),
  }));
  const onward = (node) => next[node].filter((to) => rank.get(to) > rank.get(node));
  const rows = [];
  for (const node of order) {
    for (const to of onward(node)) boxes[to].row = Math.max(boxes[to].row, boxes[node].row + 1);
    (rows[boxes[node].row] ??= []).push(node);
  }
  let top = 0;
  for (const row of rows) {
    row.sort((a, b) => boxes[a].pull / (boxes[a].parents || 1) - boxes[b].pull / (boxes[b].parents || 1) || a - b);
    let left = -row.reduce((sum, node) => sum + boxes[node].width + 40, 0) / 2;
    const height = row.reduce((most, node) => Math.max(most, boxes[node].height), 0);
    for (const node of row) {
      const box = Object.assign(boxes[node], { x: left + boxes[node].width / 2 + 20, y: top + height / 2 });
      left += box.width + 40;
      for (const to of onward(node)) Object.assign(boxes[to], { pull: boxes[to].pull + box.x, parents: boxes[to].parents + 1 });
    }
    top += height + 110;
  }
  return boxes;
}

function shapesOf(graph) {
  const boxes = layOut(graph);
  const shape = (one, kind, x, y, outline, line) => {
    const texts = one.label.map((text, at) => svg("text", { x, y: y + (at - one.label.length / 2 + 0.8) * line }, text));
    const group = svg("g", { class: `${kind}${one.reached ? "" : " unreached"}` }, outline, texts);
    return { group, x, y, words: one.label.join(" ").toLowerCase() };
  };
  const edges = graph.edges.map((edge) => {
    const a = boxes[edge.from], b = boxes[edge.to];
    if (b.row > a.row) {
      const start = a.y + a.height / 2, end = b.y - b.height / 2, bow = b.row > a.row + 1 ? -a.width / 2 - 90 : 0;
      const d = `M${a.x} ${start}C${a.x + bow} ${start + 50} ${b.x + bow} ${end - 50} ${b.x} ${end}`;
      return shape(edge, "edge", (a.x + b.x) / 2 + bow * 0.75, (start + end) / 2, svg("path", { d }), 11);
    }
    const start = a.x + a.width / 2, end = b.x + b.width / 2, out = Math.max(start, end) + 130;
    const d = `M${start} ${a.y + 6}C${out} ${a.y + 30} ${out} ${b.y - 30} ${end} ${b.y - 6}`;
    return shape(edge, "edge", out - 30, (a.y + b.y) / 2, svg("path", { d }), 11);
  });
  return edges.concat(graph.nodes.map((node, at) => {
    const { x, y, width, height } = boxes[at];
    const outline = svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: node.kind === "ending" ? 16 : 4 });
    return shape(node, node.kind, x, y, outline, 15);
  }));
}

function map(graph) {
  const shapes = shapesOf(graph);
  const world = svg("g", {}, shapes.map(({ group }) => group));
  const arrow = svg("marker", { id: "arrow", refX: 7, refY: 3, markerWidth: 8, markerHeight: 7, orient: "auto" }, svg("path", { d: "M0 0L7 3L0 6z" }));
  const view = svg("svg", { id: "map", tabindex: 0, role: "img", "aria-label": "The story's graph" }, arrow, world);
  const search = html("input", { type: "search", placeholder: "Find a scene or an option", "aria-label": "Search the graph" });
  const status = html("small", { role: "status" });
  section("Graph", search, " ", status, view, html("small", {}, "Drag or use the arrows to pan; scroll or use + and - to zoom. Enter goes to the next match."));
  const eye = { x: 0, y: view.clientHeight / 2 - 30, zoom: 1 };
  const look = (across, down, closer = 1) => {
    Object.assign(eye, { x: eye.x + across / eye.zoom, y: eye.y + down / eye.zoom, zoom: Math.min(3, Math.max(0.02, eye.zoom * closer)) });
    world.setAttribute("transform", `translate(${view.clientWidth / 2} ${view.clientHeight / 2}) scale(${eye.zoom}) translate(${-eye.x} ${-eye.y})`);
  };
  look(0, 0);
  view.onpointerdown = (event) => view.setPointerCapture(event.pointerId);
  view.onpointermove = (event) => event.buttons && look(-event.movementX, -event.movementY);
  view.onwheel = (event) => (event.preventDefault(), look(0, 0, event.deltaY < 0 ? 1.2 : 1 / 1.2));
  view.onkeydown = (event) => {
    const move = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60], "+": [0, 0, 1.2], "-": [0, 0, 1 / 1.2] }[event.key];
    if (!move) return;
    event.preventDefault();
    look(...move);
  };
  let found = [], at = 0;
  const show = () => {
    status.textContent = found.length ? `${(at % found.length) + 1} of ${found.length}` : search.value && "no match";
    if (found.length) look((found[at % found.length].x - eye.x) * eye.zoom, (found[at % found.length].y - eye.y) * eye.zoom);
  };
  search.oninput = () => {
    const wanted = search.value.trim().toLowerCase();
    found = shapes.filter(({ group, words }) => group.classList.toggle("found", wanted !== "" && words.includes(wanted)));
    at = 0;
    show();
  };
  search.onkeydown = (event) => event.key === "Enter" ? (++at, show()) : undefined;
}

document.title = `${report.title}: story report`;
document.body.append(html("h1", {}, report.title), html("p", {},
  `${report.complete ? "A complete" : "An incomplete"} search of ${counted(report.states, "state")}${report.by_proof ? ", and a proof for the rest," : ""} `,
  `reached ${report.lines_reached} of ${counted(report.lines, "line")}, with ${counted(report.findings.length, "finding")}.`));
list("Findings", report.findings.map((one) => [
  html("span", { class: "kind" }, `${one.kind} `), place(one), ...prose(one.message),
  ...(one.rests_on ?? []).map((what) => html("div", {}, html("small", {}, prose(`This leaves out ${what}.`)))), route(one, "To see it")]));
list("Not reached", report.not_reached.map((one) => [
  place(one), counted(one.lines, "line"), ...one.endings.map((name) => `, the ending “${name}”`), ". ", ...prose(one.shortfall), route(one, "The closest route")]));
list("Why the search is not complete", report.gaps.map((one) => [place(one), ...prose(one.message)]));
endings(report.balance);
lengths(report.balance);
numbers(report.balance);
list("Options that nobody could afford", report.balance.unaffordable.map((one) => [
  place(one), `Not in ${counted(one.visits, "visit")} to its choice. `, ...prose(one.conditions && `It needs ${one.conditions}.`)]));
map(report.graph);

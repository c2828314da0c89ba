// Draws what `ssfc graph --format json` gives.

import { graphlib, layout } from "@dagrejs/dagre";

interface Labelled {
  label: string[];
  reached: boolean;
}

export interface StoryMap {
  nodes: (Labelled & { kind: string })[];
  edges: (Labelled & { from: number; to: number })[];
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  points: { x: number; y: number }[];
}

const LINE = 15;

function make(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

function sizeOf({ label }: Labelled, margin: number): { width: number; height: number } {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.font = "12px system-ui";
  const width = Math.max(0, ...label.map((line) => context?.measureText(line).width ?? 0));
  return { width: width + 2 * margin, height: label.length * LINE + margin };
}

function group(one: Labelled, kind: string, { x, y }: Box, shape: SVGElement): SVGElement {
  const lines = one.label.map((line, at) => make("text", { x, y: y + (at - one.label.length / 2 + 0.75) * LINE }, line));
  return make("g", { class: `${kind} ${one.reached ? "" : "unreached"}` }, shape, ...lines);
}

export function drawGraph(map: StoryMap): SVGElement {
  const graph = new graphlib.Graph({ multigraph: true }).setGraph({ ranksep: 24, nodesep: 24, marginx: 8, marginy: 8 });
  map.nodes.forEach((node, at) => graph.setNode(String(at), sizeOf(node, 12)));
  const ends = map.edges.map((edge, at) => ({ v: String(edge.from), w: String(edge.to), name: String(at) }));
  map.edges.forEach((edge, at) => graph.setEdge(ends[at], sizeOf(edge, 2)));
  layout(graph);
  const edges = map.edges.map((edge, at) => {
    const box = graph.edge(ends[at]) as Box;
    return group(edge, "", box, make("path", { d: `M${box.points.map(({ x, y }) => `${x} ${y}`).join("L")}` }));
  });
  const nodes = map.nodes.map((node, at) => {
    const box = graph.node(String(at)) as Box;
    const { x, y, width, height } = box;
    const rx = node.kind === "ending" ? 16 : 4;
    return group(node, node.kind, box, make("rect", { x: x - width / 2, y: y - height / 2, width, height, rx }));
  });
  const marker = { id: "arrow", refX: 7, refY: 3, markerWidth: 8, markerHeight: 7, orient: "auto" };
  const { width, height } = graph.graph() as Box;
  return make("svg", { width, height, role: "img" }, make("marker", marker, make("path", { d: "M0 0L7 3L0 6z" })), ...edges, ...nodes);
}

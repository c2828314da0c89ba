// The playground. Each example is a story of its own, which the browser keeps as it is edited.

import { zipSync } from "fflate";
import { byId, bytesOf, offerDownload } from "../shared/dom";
import type { Bytes, Files } from "../shared/module";
import { Store } from "../shared/store";
import { Compiler } from "./compiler";
import { Editor, type Problem } from "./editor";
import { drawGraph, type StoryMap } from "./graph";
import { Live } from "./live";
import { Panel, type Tab } from "./panel";
import { fetchExample, fetchZip, folderFor, isPlainPath, storyIn, textOf } from "./project";
import type { Result } from "./worker";

const NOT_KEPT = "This browser is not keeping your work. Download the story before you leave.";
const SEARCH_LIMIT = ["--max-time", "10"];

const chooser = byId("project", HTMLSelectElement);
const picker = byId("picker", HTMLInputElement);
const kit = fetchZip("kit.zip").then((files) => new Map([...files].map(([name, bytes]) => [`/${name}`, bytes])));
const editor = new Editor((name, bytes) => {
  store.put(name, bytes);
  void live.update();
});
const panel = new Panel((file, line, column) => {
  open(file);
  editor.goTo(line, column);
});
const live = new Live(() => ({ name: project, files: store.files }), kit, showProblems, say);
let store: Store;
let project = "";
let problems: Problem[] = [];

function say(words: unknown): void {
  byId("status", HTMLElement).textContent = words instanceof Error ? words.message : String(words);
}

function showProblems(found: Problem[]): void {
  problems = found;
  editor.mark(problems);
  byId("show-problems", HTMLElement).textContent = problems.length > 0 ? `Problems (${problems.length})` : "Problems";
  if (panel.tab === "show-problems" || problems.some((one) => one.severity === "error")) panel.showProblems(problems);
}

function open(wanted: string): void {
  const rank = (name: string): string => `${Number(name.includes("/"))}${Number(!/\.ssf$/i.test(name))}${name}`;
  const names = [...store.files.keys()].sort((a, b) => rank(a).localeCompare(rank(b)));
  const shown = [wanted, "story.ssf", names[0]].find((name) => store.files.has(name)) ?? "story.ssf";
  editor.show(shown, store.files.get(shown) ?? new Uint8Array());
  editor.mark(problems);
  const items = names.map((name) => {
    const button = Object.assign(document.createElement("button"), { textContent: name, title: name });
    button.ariaCurrent = String(name === shown);
    button.onclick = () => open(name);
    const item = document.createElement("li");
    item.append(button);
    return item;
  });
  byId("files", HTMLElement).replaceChildren(...items);
}

function change(name: string, bytes: Bytes | undefined): void {
  const clashes = (other: string): boolean => other.startsWith(`${name}/`) || name.startsWith(`${other}/`);
  if (!isPlainPath(name) || [...store.files.keys()].some(clashes)) throw new Error(`A file cannot be named ${name}.`);
  store.put(name, bytes);
  open(name);
  void live.update();
}

function replaceStory(files: Files): void {
  for (const name of new Set([...store.files.keys(), ...files.keys()])) store.put(name, files.get(name));
  begin();
}

function begin(): void {
  problems = [];
  panel.showText("show-problems", "Checking…");
  open("");
  live.restart(false);
}

async function choose(name: string): Promise<void> {
  const next = await Store.open(`ssf-playground/story/${name}`);
  const example = next.files.size === 0 ? await fetchExample(name) : undefined;
  if (project) store.close();
  [store, project] = [next, name];
  store.onRefusal = () => say(NOT_KEPT);
  store.onOtherTab = () => {
    open(editor.name);
    void live.update();
  };
  if (example) replaceStory(example);
  else begin();
}

async function add(files: File[]): Promise<void> {
  for (const file of files) {
    const name = folderFor(file.name) + file.name;
    if (/\.zip$/i.test(name)) {
      const story = storyIn(await bytesOf(file));
      if (confirm(`Put ${name} in the place of this story?`)) replaceStory(story);
    } else if (!store.files.has(name) || confirm(`Replace ${name}?`)) {
      change(name, await bytesOf(file));
    }
  }
}

// Nothing if it failed, or the panel has moved on.
async function command(tab: Tab, doing: string, words: string[], tools?: Files): Promise<Result | undefined> {
  panel.showText(tab, doing);
  const compiler = new Compiler();
  const result = await compiler.run(store.files, words, tools);
  compiler.stop();
  if (panel.tab === tab) panel.showText(tab, result.failure ?? result.complaints + result.printed);
  return result.value === 0 ? result : undefined;
}

function title(): string {
  const manifest = textOf(store.files.get("manifest.smf") ?? new Uint8Array()) ?? "";
  return /^\s*quest_name\s*=\s*([^;]+)/m.exec(manifest)?.[1].replace(/["/\\]/g, "").trim() || project;
}

const buttons: Record<string, () => unknown> = {
  "show-problems": () => panel.showProblems(problems),
  restart: () => live.restart(true),
  explore: () => command("explore", "Exploring…", ["explore", "/story", "--allow-missing-assets", ...SEARCH_LIMIT]),
  async graph() {
    const words = ["graph", "/story", "--format", "json", "--allow-missing-assets", ...SEARCH_LIMIT];
    const result = await command("graph", "Drawing…", words);
    if (result && panel.tab === "graph") panel.show("graph", drawGraph(JSON.parse(result.printed) as StoryMap));
  },
  "download-story": () => offerDownload(`${title()}.zip`, zipSync(Object.fromEntries(store.files))),
  async "download-game"() {
    const words = ["pack", "/story", "-o", "/out", "--target", "web", `--name=${title()}`, "--quiet"];
    const result = await command("show-problems", "Packing…", words, await kit);
    if (!result?.made) return;
    offerDownload(`${title()}-web.zip`, result.made);
    panel.showText("show-problems", `${result.complaints}Upload the zip to itch.io, or unpack it on any web server.`);
  },
  async reset() {
    if (confirm("Throw away your changes to this story?")) replaceStory(await fetchExample(project));
  },
  "new-file"() {
    const name = prompt("The new file's name", "chapter2.ssf");
    if (name) change(name, store.files.get(name) ?? new Uint8Array());
  },
  "add-files"() {
    picker.value = "";
    picker.click();
  },
  "delete-file": () => confirm(`Delete ${editor.name}?`) && change(editor.name, undefined),
};

async function start(): Promise<void> {
  const visits = await Store.open("ssf-playground/visits");
  chooser.value = textOf(visits.files.get("project") ?? new Uint8Array()) || chooser.value;
  await choose(chooser.value);
  chooser.onchange = () => {
    visits.put("project", new TextEncoder().encode(chooser.value));
    choose(chooser.value).catch(say);
  };
  for (const [id, press] of Object.entries(buttons)) byId(id, HTMLElement).onclick = () => Promise.resolve().then(press).catch(say);
  picker.onchange = () => add([...(picker.files ?? [])]).catch(say);
  addEventListener("dragover", (event) => event.preventDefault());
  // Before the editor, which would paste a file in as text.
  const onDrop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    add([...event.dataTransfer.files]).catch(say);
  };
  addEventListener("drop", onDrop, true);
}

start().catch(say);

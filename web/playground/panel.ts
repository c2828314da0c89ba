// What the compiler has to say, under the game.

import { byId } from "../shared/dom";
import type { Problem } from "./editor";

const TABS = ["show-problems", "explore", "graph"] as const;
export type Tab = (typeof TABS)[number];

export class Panel {
  tab: Tab = "show-problems";

  constructor(private readonly goTo: (file: string, line: number, column?: number) => void) {}

  show(tab: Tab, ...content: Node[]): void {
    this.tab = tab;
    for (const one of TABS) byId(one, HTMLElement).ariaPressed = String(one === tab);
    byId("panel", HTMLElement).replaceChildren(...content);
  }

  // A line that starts with a place leads there.
  showText(tab: Tab, text: string): void {
    const lines = text.trimEnd().split("\n").map((line) => {
      const place = /^\/story\/(.+?):(\d+):(?:(\d+):)? (\w+)/.exec(line);
      const shown = document.createElement(place ? "button" : "p");
      shown.textContent = place ? line.slice("/story/".length) : line;
      if (!place) return shown;
      shown.className = place[4];
      shown.onclick = () => this.goTo(place[1], Number(place[2]), Number(place[3] ?? 1));
      return shown;
    });
    this.show(tab, ...lines);
  }

  showProblems(problems: Problem[]): void {
    const lines = problems.map(({ file, line, column, severity, message, hint }) => {
      return `${file ? `${file}:${line}:${column}: ` : ""}${severity}: ${message}${hint ? `\n    ${hint}` : ""}`;
    });
    this.showText("show-problems", lines.join("\n") || "No problems.");
  }
}

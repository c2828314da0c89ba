// Shows one of the story's files: text to edit, a picture, or a sound.

import { indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import { byId } from "../shared/dom";
import type { Bytes } from "../shared/module";
import { ssf } from "./language";
import { folderFor, textOf } from "./project";

interface Range {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

// As `ssfc check --json` gives it.
export interface Problem extends Range {
  file: string | null;
  severity: "error" | "warning";
  message: string;
  hint?: string;
  fix?: Range & { file: string; replacement: string };
}

export class Editor {
  name = "";
  private readonly view = new EditorView({ parent: byId("editor", HTMLElement) });
  private readonly viewer = byId("viewer", HTMLElement);
  // So that each file keeps its cursor and its undo.
  private readonly states = new WeakMap<Bytes, EditorState>();
  private shownUrl = "";

  constructor(private readonly onEdit: (name: string, bytes: Bytes) => void) {}

  show(name: string, bytes: Bytes): void {
    this.name = name;
    const folder = folderFor(name);
    const text = ["graphics/", "audio/", "video/", "fonts/"].includes(folder) ? undefined : textOf(bytes);
    byId("editor", HTMLElement).hidden = text === undefined;
    this.viewer.hidden = text !== undefined;
    URL.revokeObjectURL(this.shownUrl);
    this.viewer.replaceChildren();
    if (text !== undefined) return this.view.setState(this.states.get(bytes) ?? this.stateFor(name, text));
    this.view.setState(EditorState.create());
    const src = (this.shownUrl = URL.createObjectURL(new Blob([bytes])));
    if (folder === "graphics/") this.viewer.append(Object.assign(new Image(), { src, alt: name }));
    else if (folder === "audio/") this.viewer.append(Object.assign(new Audio(src), { controls: true }));
    else if (folder === "video/") this.viewer.append(Object.assign(document.createElement("video"), { src, controls: true }));
    else this.viewer.append("This file is not UTF-8 text, so it cannot be edited here.");
  }

  mark(problems: Problem[]): void {
    const own = problems.filter((one) => one.file === `/story/${this.name}`);
    this.view.dispatch(setDiagnostics(this.view.state, own.map((one) => this.diagnostic(one))));
  }

  goTo(line: number, column = 1): void {
    this.view.dispatch({ selection: { anchor: this.offset(line, column) }, scrollIntoView: true });
    this.view.focus();
  }

  private stateFor(name: string, doc: string): EditorState {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      const bytes = new TextEncoder().encode(state.doc.toString());
      this.states.set(bytes, state);
      this.onEdit(name, bytes);
    });
    const always = [basicSetup, oneDark, lintGutter(), keymap.of([indentWithTab]), indentUnit.of("    "), EditorView.lineWrapping];
    return EditorState.create({ doc, extensions: [always, listener, /\.ssf$/i.test(name) ? ssf : []] });
  }

  // The compiler counts characters, and JavaScript UTF-16's units.
  private offset(line: number, column: number): number {
    const { doc } = this.view.state;
    if (line > doc.lines) return doc.length;
    return doc.line(line).from + Array.from(doc.line(line).text).slice(0, column - 1).join("").length;
  }

  private span(range: Range): { from: number; to: number } {
    return { from: this.offset(range.line, range.column), to: this.offset(range.end_line, range.end_column) };
  }

  private diagnostic(problem: Problem): Diagnostic {
    const { fix, severity, hint, message } = problem;
    const change = fix?.file === problem.file ? { ...this.span(fix), insert: fix.replacement } : undefined;
    const actions = change ? [{ name: "Fix", apply: () => this.view.dispatch({ changes: change }) }] : [];
    return { ...this.span(problem), severity, message: hint ? `${message}: ${hint}` : message, actions };
  }
}

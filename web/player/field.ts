// An unseen input lies over the game's field, and does the editing: only that gets a soft keyboard and an IME.

import { byId } from "../shared/dom";

// Before the selection, in it, and after it.
type Parts = [string, string, string];

export interface FieldState {
  box: [x: number, y: number, width: number, height: number];
  parts: Parts;
  label: string;
}

const KEYS_OF_THE_GAME = /^(Enter|Escape|Tab|ArrowUp|ArrowDown|PageUp|PageDown|F\d+)$/;
// What a key is while an IME has it. Safari sends one such Enter after the composition has ended.
const TAKEN_BY_IME = 229;

export class Field {
  private readonly input = byId("field", HTMLInputElement);
  private composing: string | undefined;

  constructor(private readonly onEdit: (parts: Parts) => void) {
    const { input } = this;
    input.addEventListener("keydown", (event) => {
      const isForGame = KEYS_OF_THE_GAME.test(event.key) || (event.key === " " && input.value === "");
      if (event.isComposing || event.keyCode === TAKEN_BY_IME || !isForGame) event.stopPropagation();
      else event.preventDefault();
    });
    input.addEventListener("keypress", (event) => event.stopPropagation());
    input.addEventListener("compositionupdate", (event) => (this.composing = event.data));
    input.addEventListener("compositionend", () => {
      this.composing = undefined;
      this.tell();
    });
    input.addEventListener("input", () => this.tell());
    document.addEventListener("selectionchange", () => this.tell());
  }

  follow(state: FieldState | null, canvas: HTMLCanvasElement, takesFocus: boolean): void {
    const { input } = this;
    input.hidden = !state;
    if (!state) return;
    const [left, top, width, height] = state.box.map((one) => `${(one * canvas.clientWidth) / canvas.width}px`);
    Object.assign(input.style, { left, top, width, height });
    input.ariaLabel = state.label;
    if (this.composing === undefined && state.parts.join("\n") !== this.parts().join("\n")) {
      input.value = state.parts.join("");
      input.setSelectionRange(state.parts[0].length, input.value.length - state.parts[2].length);
    }
    if (takesFocus && document.hasFocus()) input.focus({ preventScroll: true });
  }

  // What an IME has not finished is shown as selected.
  private parts(): Parts {
    const { value, selectionStart, selectionEnd } = this.input;
    const end = selectionEnd ?? value.length;
    const isComposed = this.composing !== undefined && value.slice(0, end).endsWith(this.composing);
    const start = isComposed ? end - (this.composing ?? "").length : (selectionStart ?? end);
    return [value.slice(0, start), value.slice(start, end), value.slice(end)];
  }

  private tell(): void {
    // Half of a pair of surrogates is not JSON that the game would read.
    const whole = (text: string): string => new TextDecoder().decode(new TextEncoder().encode(text));
    if (document.activeElement === this.input) this.onEdit(this.parts().map(whole) as Parts);
  }
}

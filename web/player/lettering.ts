// The browser's own fonts, for the characters that the game's lack.

import type { Bytes } from "../shared/module";

interface Run {
  text: string;
  rightToLeft: boolean;
  pixels: number;
  bold: boolean;
  italic: boolean;
  family: string;
}

function contextFor(run: Run, width: number, height: number): CanvasRenderingContext2D {
  // The forms of Han characters go by the language.
  const canvas = Object.assign(document.createElement("canvas"), { width, height, lang: document.documentElement.lang });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("there is no canvas to draw text on");
  context.font = `${run.italic ? "italic" : ""} ${run.bold ? "bold" : ""} ${run.pixels}px ${run.family}`;
  context.direction = run.rightToLeft ? "rtl" : "ltr";
  context.textAlign = "left";
  return context;
}

export function measureText(run: Run): number {
  return Math.round(contextFor(run, 1, 1).measureText(run.text).width);
}

export function drawText(run: Run, color: number[], [x, y, width, height]: number[], into: Bytes): void {
  const context = contextFor(run, width, height);
  context.fillStyle = `rgb(${color.join()})`;
  context.fillText(run.text, x, y);
  into.set(context.getImageData(0, 0, width, height).data);
}

export function languageTag(code: string): string {
  return code.replace(/[.@].*/, "").replaceAll("_", "-");
}

export function languageName(code: string): string {
  try {
    const tag = languageTag(code);
    const name = new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? code;
    return name.replace(/^./u, (first) => first.toLocaleUpperCase(tag));
  } catch {
    return code;
  }
}

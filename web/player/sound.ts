// Sound and speech. A browser allows them only after a touch or a key, and a hidden tab should be silent.

import { languageTag } from "./lettering";

// The mixer's own, so that nothing is resampled twice.
const SAMPLE_RATE = 48_000;

export function startSound(): AudioContext {
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  const follow = (): void => {
    void (document.hidden ? context.suspend() : context.resume());
    if (document.hidden && speech.hasSpeech()) speech.hush();
  };
  for (const event of ["pointerup", "touchend", "keydown", "visibilitychange"]) addEventListener(event, follow, true);
  return context;
}

export const speech = {
  hasSpeech: (): boolean => "speechSynthesis" in window,
  say(words: string, language: string): void {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: languageTag(language) }));
  },
  hush: (): void => speechSynthesis.cancel(),
  isSpeaking: (): boolean => speechSynthesis.speaking || speechSynthesis.pending,
};

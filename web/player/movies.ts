// Videos, which the browser decodes and keeps in step with their sound. runtime/sdl/web/page_movie.cpp draws them.

import type { Answers, Program } from "../shared/module";

// One that has shown nothing by then is given up, so that the story goes on.
const PATIENCE_MS = 8000;

class Movie {
  private readonly video = document.createElement("video");
  private readonly canvas = document.createElement("canvas");
  private isNew = false;
  private hasFrame = false;
  private hasFailed = false;
  private wantsToRun = false;
  private readonly timer: number;

  constructor(bytes: BlobPart, loop: boolean, atEnd: boolean, wake: () => void) {
    const { video } = this;
    const arrive = (): void => {
      this.isNew = this.hasFrame = true;
      wake();
    };
    const follow = (): void => {
      this.isNew ||= this.hasFrame;
      video.requestVideoFrameCallback(follow);
    };
    const fail = (): void => {
      this.hasFailed = true;
      wake();
    };
    this.timer = window.setTimeout(() => this.hasFrame || fail(), PATIENCE_MS);
    video.addEventListener("error", fail);
    video.addEventListener(atEnd ? "seeked" : "loadeddata", arrive, { once: true });
    // A recording may state no length, and a seek stops at its end.
    if (atEnd) video.addEventListener("loadedmetadata", () => (video.currentTime = Math.min(video.duration, 1e9)));
    video.requestVideoFrameCallback(follow);
    Object.assign(video, { loop, playsInline: true, preload: "auto" });
    video.src = URL.createObjectURL(new Blob([bytes], { type: "video/webm" }));
  }

  run(running: boolean, volume: number): void {
    const { video } = this;
    video.volume = volume;
    if (running === this.wantsToRun || video.ended || this.hasFailed) return;
    this.wantsToRun = running;
    if (!running) return video.pause();
    video.muted = volume === 0;
    video.play().catch((error: DOMException) => {
      // Until the page is touched, a browser plays only what is silent.
      video.muted = true;
      if (error.name === "NotAllowedError" && this.wantsToRun) video.play().catch(() => undefined);
    });
  }

  state(): object {
    const { video, isNew, hasFailed } = this;
    const ended = hasFailed || (video.ended && !isNew);
    const { videoWidth: width, videoHeight: height } = video;
    return { ms: Math.round(video.currentTime * 1000), width, height, isNew, ended, failed: hasFailed };
  }

  frame(): Uint8ClampedArray {
    const { videoWidth: width, videoHeight: height } = this.video;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const context = this.canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    if (!context) throw new Error("there is no canvas to draw a video on");
    this.isNew = false;
    context.drawImage(this.video, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  }

  close(): void {
    clearTimeout(this.timer);
    URL.revokeObjectURL(this.video.src);
    this.video.removeAttribute("src");
    this.video.load();
  }
}

export function movieAnswers(program: () => Program, wake: () => void): Answers {
  const movies = new Map<number, Movie>();
  let lastId = 0;
  document.addEventListener("visibilitychange", () => document.hidden && movies.forEach((one) => one.run(false, 0)));
  return {
    openMovie(path: string, loop: boolean, atEnd: boolean): number {
      movies.set(++lastId, new Movie(program().read(`/game/${path}`) ?? "", loop, atEnd, wake));
      return lastId;
    },
    runMovie: (id: number, running: boolean, volume: number) => movies.get(id)?.run(running, volume),
    movieState: (id: number) => movies.get(id)?.state(),
    copyFrame: (id: number, address: number) => program().module.HEAPU8.set(movies.get(id)?.frame() ?? [], address),
    closeMovie(id: number): void {
      movies.get(id)?.close();
      movies.delete(id);
    },
  };
}

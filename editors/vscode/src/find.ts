import { readdirSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Unpacked toolchains in a folder, newest first. Explorer unpacks `ssf-1.0-windows.zip` into a folder of that name. */
function unpackedIn(folder: string, depth = 2): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => depth > 0 && /^ssf(-\d|$)/i.test(name))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .flatMap((name) => [join(folder, name), ...unpackedIn(join(folder, name), depth - 1)]);
  } catch {
    return [];
  }
}

/**
 * The program that the setting `ssf.path` means: itself, the one in that folder, or the one of that name on the PATH or,
 * on Windows, where the zip is usually unpacked. Left to itself, Windows would first try the story's own folder.
 */
export function findSsfc(setting: string, platform: string, env: NodeJS.ProcessEnv): string {
  const ending = platform === "win32" ? ".exe" : "";
  const within = (toolchain: string) => [join(toolchain, "bin", `ssfc${ending}`), join(toolchain, `ssfc${ending}`)];
  if (isAbsolute(setting)) {
    return [setting, setting + ending, ...[setting, ...unpackedIn(setting)].flatMap(within)].find(isFile) ?? setting;
  }
  const onPath = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const homes = platform === "win32" ? [env.LOCALAPPDATA && join(env.LOCALAPPDATA, "Programs"), env.USERPROFILE] : [];
  const unpacked = homes.flatMap((home) => (home ? unpackedIn(home) : [])).flatMap(within);
  return [...onPath.map((folder) => join(folder, setting + ending)), ...unpacked].find(isFile) ?? setting;
}

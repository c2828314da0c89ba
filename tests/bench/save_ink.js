// node save_ink.js INKJS STORY.json: plays to the end with the options on stdin, saves, and loads into a new story.
// Prints the seconds that the load took, and the save's size in bytes.
"use strict";
const fs = require("fs");
const { Story } = require(process.argv[2]);

const json = fs.readFileSync(process.argv[3], "utf8").replace(/^\uFEFF/, "");
const played = new Story(json);
for (const pick of fs.readFileSync(0, "utf8").trim().split("\n")) {
    played.ContinueMaximally();
    played.ChooseChoiceIndex(Number(pick) - 1);
}
played.ContinueMaximally();
const save = played.state.ToJson();

const fresh = new Story(json);
const began = performance.now();
fresh.state.LoadJson(save);
console.log((performance.now() - began) / 1000, Buffer.byteLength(save));

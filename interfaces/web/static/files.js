// Files that leave the device, and files that come from it.

import { Refused } from "./server.js";

export function save(blob, name) {
  // Over plain HTTP, Chrome holds back every download but for a few kinds, such as plain text.
  const download = !isSecureContext && /\.(jsonl|md)$/.test(name) ? `${name}.txt` : name;
  const href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export async function picked(input) {
  const [file] = input.files;
  const bytes = await file.arrayBuffer();
  input.value = "";
  try {
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    const start = new Uint8Array(bytes.slice(0, 4096));
    if (start[0] >= 0xfe || !start.includes(0)) {
      throw new Refused(`${file.name} is not UTF-8 text. Save it as UTF-8 and try again.`);
    }
    // It is no text at all, and may be a game. The server names it by how it begins.
    return { name: file.name, text: String.fromCharCode(...start.map((byte) => byte & 0x7f)) };
  }
}

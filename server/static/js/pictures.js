// Pictures need the key, which an <img> cannot send, so they are fetched.

import { hasKey, here, request, sleep } from "./api.js";
import { h } from "./dom.js";
import { t } from "./texts.js";

const PREVIEW_EVERY_MS = 400;
const KEEPSAKES_HELD = 200;
const keepsakes = new Map();

export async function load(images, path) {
  const blob = await request("GET", path).catch(() => null);
  for (const image of images) {
    const old = image.src;
    if (blob) image.src = URL.createObjectURL(blob);
    image.hidden = !blob;
    if (blob && old) URL.revokeObjectURL(old);
  }
}

// The small picture that the camera kept of a roll's dice.
export function keepsake({ id, source }) {
  if (["hand", "claim"].includes(source) || !hasKey()) return null;
  if (!keepsakes.has(id)) keepsakes.set(id, request("GET", `${here}/rolls/${id}.jpg`).then(URL.createObjectURL, () => null));
  if (keepsakes.size > KEEPSAKES_HELD) {
    const [[oldest, address]] = keepsakes;
    address.then(URL.revokeObjectURL);
    keepsakes.delete(oldest);
  }
  const image = h("img", { class: "keepsake", alt: t("roll.picture"), hidden: "" });
  keepsakes.get(id).then((src) => (src ? Object.assign(image, { src, hidden: false }) : keepsakes.delete(id)));
  return image;
}

// Keeps the camera's picture fresh while `path()` gives one; more rarely on a slow network.
export async function keepFresh(images, path) {
  for (;;) {
    const [started, wanted] = [performance.now(), hasKey() && path()];
    if (!wanted) images.forEach((image) => (image.hidden = true));
    else if (!document.hidden) await load(images, wanted);
    await sleep(Math.max(PREVIEW_EVERY_MS, 4 * (performance.now() - started)));
  }
}

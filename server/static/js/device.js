// What this device remembers. Where storage is refused, it lasts as long as the page.

const memory = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(`mexico.${name}`) ?? memory.get(name);
  } catch {
    return memory.get(name);
  }
}

export function remember(name, value) {
  memory.set(name, value);
  try {
    if (value === null) localStorage.removeItem(`mexico.${name}`);
    else localStorage.setItem(`mexico.${name}`, value);
  } catch {
    // `memory` has it.
  }
}

export const prefers = (name) => (recall(name) ?? String(name === "sound")) === "true";

// crypto.randomUUID does not exist on plain HTTP.
export const randomId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

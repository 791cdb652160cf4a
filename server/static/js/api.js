// Talks to the server with the best key that this device has.

import { randomId, recall, remember } from "./device.js";
import { toast } from "./dialogs.js";
import { has, t } from "./texts.js";

const TIMEOUT_MS = 6000;
const RETRY_AFTER_MS = [400, 1200, 2500];

export const table = document.body.dataset.table;
export const pathOf = (name) => `/api/tables/${encodeURIComponent(name)}`;
export const here = pathOf(table);
export const news = new EventTarget();
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let key = null;
export const hasKey = () => key !== null;

export class Refused extends Error {
  constructor(status, { error, code, details }) {
    super(has(`error.${code}`) ? t(`error.${code}`, details) : t("error.other", { reason: error }));
    Object.assign(this, { status, code });
  }
}

export async function request(method, path, body, { using = key, timeout = TIMEOUT_MS } = {}) {
  const headers = using ? { Authorization: `Bearer ${using}` } : {};
  if (body && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), timeout);
  try {
    // Under our no-referrer policy, some browsers would give the origin as "null".
    const response = await fetch(path, { method, headers, body, signal: stopper.signal, referrerPolicy: "strict-origin" });
    if (response.status === 401 && using === key && key) news.dispatchEvent(new Event("key-refused"));
    if (!response.ok) throw new Refused(response.status, await response.json());
    const isData = response.headers.get("Content-Type") === "application/json" && !path.includes("/export.");
    return await (isData ? response.json() : response.blob());
  } finally {
    clearTimeout(timer);
  }
}

// For what a person asked for. Gives null if it failed, and has then said why.
export async function attempt(method, path, body, { retries = [], ...options } = {}) {
  for (const wait of [...retries, null]) {
    try {
      const answer = await request(method, path, body, options);
      if (answer.table === table) news.dispatchEvent(new CustomEvent("answer", { detail: answer }));
      return answer;
    } catch (error) {
      if (error instanceof Refused || wait === null) {
        toast(error instanceof Refused ? error.message : t("error.unreachable"));
        return null;
      }
      await sleep(wait);
    }
  }
}

// The request id makes it safe to send again when the answer is lost.
const sendOnce = (route, fields) =>
  attempt("POST", `${here}/${route}`, { ...fields, request: randomId() }, { retries: RETRY_AFTER_MS });

export const act = (action, fields = {}) => sendOnce("actions", { action, ...fields });
export const startGame = (fields) => sendOnce("game", fields);
export const sendPhoto = (jpeg) =>
  attempt("POST", `${here}/photo?request=${randomId()}`, jpeg, { retries: RETRY_AFTER_MS, timeout: 20000 });

// Tries the host's key, a link's and the table's. Gives the lobby, or null for a mere watcher.
export async function signIn() {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  if (given) {
    remember(`new.${table}`, given);
    history.replaceState(null, "", location.pathname + location.search);
  }
  for (const slot of [`new.${table}`, "host", `table.${table}`]) {
    const using = recall(slot);
    if (!using) continue;
    try {
      const lobby = await request("GET", `${here}/lobby`, null, { using });
      if (slot.startsWith("new.")) remember(slot, null);
      remember(lobby.host ? "host" : `table.${table}`, using);
      if (slot.startsWith("new.") && !lobby.host && recall("host")) continue;
      key = using;
      return lobby;
    } catch (error) {
      if (![401, 403].includes(error.status)) throw error;
      remember(slot, null);
      toast(t("error.wrong_key"));
    }
  }
  key = null;
  return null;
}

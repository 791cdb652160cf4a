// The version, and what `mexico doctor` finds, on the host's page.

import { read } from "./api.js";
import { $, fill, h } from "./dom.js";
import { has, listed, t } from "./texts.js";

const TIMEOUT_MS = 120000; // it reads the whole database, and times the reader
const GAMES_NAMED = 10;
let newest = 0; // of the checks that were asked for

function inPlainWords({ subject, code, fact, advice, details }) {
  if (!has(`finding.${code}`)) return [`${subject}: ${fact}.`, advice].filter(Boolean).join(" ");
  const games = (details.games || []).map(String);
  const named = games.length > GAMES_NAMED ? `${games.slice(0, GAMES_NAMED).join(", ")}…` : listed(games);
  const words = t(`finding.${code}`, { ...details, games: named });
  return details.table ? `${t("table", { name: details.table })} · ${words}` : words;
}

export async function checkHealth() {
  const [button, turn] = [$("#check-again"), ++newest];
  [button.disabled, button.textContent] = [true, t("health.checking")];
  const health = await read("/api/host/health", { timeout: TIMEOUT_MS });
  if (turn !== newest) return;
  [button.disabled, button.textContent] = [false, t("health.again")];
  if (!health) return;
  const [faults, good] = [true, false].map((kind) => health.findings.filter(({ advice }) => Boolean(advice) === kind));
  $("#version").textContent = t("health.version", { version: health.version });
  fill($("#findings"), [...faults, ...good].map((found) => h("li", { class: found.advice && "warning" }, inPlainWords(found))));
  $("#faults").hidden = !faults.length;
  $("#faults").textContent = t("health.faults", { count: faults.length });
}

$("#check-again").onclick = checkHealth;

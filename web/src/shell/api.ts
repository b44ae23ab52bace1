import type { Addresses, Lobby, Setup, Ticket } from "../wire";
import { knownTable, rememberTable } from "./memory";
import { go } from "./routes";

const NO_ANSWER = "The server does not answer. Start icetable, and try again.";

async function respond(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new Error(refusal?.error ?? NO_ANSWER);
}

const request = async <T>(path: string, init?: RequestInit): Promise<T> =>
  (await respond(path, init)).json();

const post = <T>(path: string, body: object) =>
  request<T>(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const fetchLobby = () => request<Lobby>("lobby");

function enter({ table, token }: Ticket): void {
  rememberTable(table, { token });
  go("table", table);
}

/** Make a table, keep its token in this browser, and go there. */
export const openTable = (setup: Setup) => post<Ticket>("tables", setup).then(enter);

/** The last game of an evening. A token from an earlier one holds the same seat there. */
export async function latestTable(first: string): Promise<string> {
  const tables = await request<string[]>(`tables/${first}/evening`);
  const token = tables.map((table) => knownTable(table).token).findLast(Boolean);
  const latest = tables.at(-1) ?? first;
  if (token) rememberTable(latest, { token });
  return latest;
}

export const fetchAddresses = () => request<Addresses>("addresses");

export const openToWifi = (key: string) => post<Addresses>("lan", { key });

/** Rows of "0" and "1". */
export const fetchQrCode = (link: string) => post<string[]>("qr", { link });

export const practise = <Answer>(game: string, question: object) =>
  post<Answer>(`games/${game}/practice`, question);

export const recordLink = (table: string) => `api/tables/${table}/record`;

export const socketAddress = (table: string) =>
  new URL(`api/tables/${table}/socket`, location.href).href.replace(/^http/, "ws");

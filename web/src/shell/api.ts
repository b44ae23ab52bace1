import type { Lobby, Setup, Ticket } from "../wire";
import { rememberTable } from "./memory";

async function request<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(`api/${path}`, init).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (!body) throw new Error("The server does not answer. Start icetable, and try again.");
  if (!response?.ok) throw new Error(body.error);
  return body;
}

const post = <T>(path: string, body: object) =>
  request<T>(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const fetchLobby = () => request<Lobby>("lobby");

/** Make a table, keep its key in this browser, and go there. */
export async function openTable(setup: Setup): Promise<void> {
  const ticket = await post<Ticket>("tables", setup);
  rememberTable(ticket.table, { token: ticket.token, game: setup.game, playedAt: Date.now() });
  location.hash = tableLink(ticket.table);
}

export const tableLink = (table: string) => `#table/${table}`;

export const tableInAddress = () => location.hash.match(/^#table\/([\w-]+)/)?.[1] ?? null;

export const practise = <Answer>(game: string, question: object) =>
  post<Answer>(`games/${game}/practice`, question);

export const practiceLink = (game: string) => `#practice/${game}`;

export const practiceInAddress = () => location.hash.match(/^#practice\/(\w+)/)?.[1] ?? null;

export const recordLink = (table: string) => `api/tables/${table}/record`;

export const socketAddress = (table: string) =>
  new URL(`api/tables/${table}/socket`, location.href).href.replace(/^http/, "ws");

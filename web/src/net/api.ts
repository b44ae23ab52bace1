import { go, link } from "../app/routes";
import { rememberTable } from "../app/storage";
import type {
  Attempt,
  Compiling,
  Lesson,
  Links,
  Lobby,
  Made,
  OwnSeats,
  PlayOn,
  ReviewNews,
  Setup,
  Trial,
  Tried,
} from "../wire";

const NO_ANSWER = "The server does not answer. Start icetable, and try again.";

async function respond(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  if (refusal?.error) throw new Error(refusal.error);
  const isProxys = response && response.status < 500;
  throw new Error(isProxys ? `A proxy refused that, with status ${response.status}.` : NO_ANSWER);
}

export const request = async <T>(path: string, init?: RequestInit): Promise<T> =>
  (await respond(path, init)).json();

export const post = <T>(path: string, body: object = {}) =>
  request<T>(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const fetchLobby = () => request<Lobby>("lobby");

function enter({ id: table }: Made): void {
  // Back from a table leads past the form that made it.
  if (location.hash.startsWith(link("play"))) location.replace(link("table", table));
  else go("table", table);
}

let entering: Promise<void> | null = null;

/** Make a table and go there. A double tap makes one table. */
export function enterNew(path: string, body: object): Promise<void> {
  entering ??= post<Made>(path, body)
    .then(enter)
    .finally(() => {
      entering = null;
    });
  return entering;
}

export const openTable = (setup: Setup) => enterNew("tables", setup);

/** The game that this table's people are playing by now. */
export const fetchLatest = async (table: string) =>
  (await request<Made>(`tables/${table}/latest`)).id;

export const fetchOwnSeats = (table: string) => request<OwnSeats>(`tables/${table}/seats`);

export async function hideTable(table: string, isHidden: boolean): Promise<void> {
  await post(`tables/${table}/hide`, { is_hidden: isHidden });
  rememberTable(table, { isHidden });
}

export const fetchLinks = () => request<Links>("links");

export const openToWifi = (key: string) => post<Links>("lan", { key });

export const openTunnel = (key: string) => post<Links>("tunnel", { key });

export const fetchCompiling = (game: string) => request<Compiling>(`games/${game}/compiling`);

export const fetchCue = (table: string, step: number) =>
  request<unknown>(`tables/${table}/cues/${step}`);

export const practise = <Answer>(game: string, question: object) =>
  post<Answer>(`games/${game}/practice`, question);

export const fetchLesson = (game: string) => request<Lesson>(`games/${game}/lesson`);

/** It fails with the reason, if the lesson does not take this move. */
export const checkMove = (game: string, attempt: Attempt) => post(`games/${game}/lesson`, attempt);

export const fetchRecord = async (table: string) =>
  (await respond(`tables/${table}/record`)).blob();

export async function fetchReview(
  record: BodyInit,
  you: number | undefined,
  signal: AbortSignal,
  onNews: (news: ReviewNews) => void,
): Promise<void> {
  const path = you === undefined ? "reviews" : `reviews?you=${you}`;
  const { body } = await respond(path, { method: "POST", body: record, signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      const news: ReviewNews = JSON.parse(line);
      onNews(news);
      if (news.type === "reviewed" || news.type === "failure") return;
    }
  }
  throw new Error("The review broke off. Try again.");
}

/** Has the server get ready for a review that is likely to be asked for. */
export const prepareReview = (game: string | null) =>
  post("reviews/prepare", { game }).catch(console.warn);

export const tryMove = (trial: Trial) => post<Tried>("reviews/try", trial);

export const playOn = (request: PlayOn) => enterNew("reviews/play-on", request);

export const recordLink = (table: string) => `api/tables/${table}/record`;

export const socketAddress = (table: string) =>
  new URL(`api/tables/${table}/socket`, location.href).href.replace(/^http/, "ws");

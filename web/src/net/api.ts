import { go, link } from "../app/routes";
import { knownTable, knownTables, rememberTable } from "../app/storage";
import type {
  Attempt,
  Compiling,
  Endings,
  Lesson,
  Links,
  Lobby,
  PlayOn,
  ReviewNews,
  Series,
  Setup,
  Ticket,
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
  // Back from a table leads past the form that made it.
  if (location.hash.startsWith(link("play"))) location.replace(link("table", table));
  else go("table", table);
}

let entering: Promise<void> | null = null;

/** Make a table, keep its token in this browser, and go there. A double tap makes one table. */
function enterNew(path: string, body: object): Promise<void> {
  entering ??= post<Ticket>(path, body)
    .then(enter)
    .finally(() => {
      entering = null;
    });
  return entering;
}

export const openTable = (setup: Setup) => enterNew("tables", setup);

const MOST_KNOWN_TABLES = 2000;

/** The latest table of this one's series. A token from any of them holds the same seat in all. */
export async function findInSeries(table: string): Promise<string> {
  const tables = Object.entries(knownTables()).flatMap(([id, { token }]) => (token ? [id] : []));
  const { latest, known } = await post<Series>(`tables/${table}/series`, {
    tables: tables.slice(-MOST_KNOWN_TABLES),
  });
  const visited = known.map(knownTable);
  const token = (visited.findLast(({ players }) => players) ?? visited.at(-1))?.token;
  if (token) rememberTable(latest, { token });
  if (token && !knownTable(table).token) rememberTable(table, { token });
  return latest;
}

export const fetchEndings = async (tables: string[]) =>
  (await post<Endings>("tables/endings", { tables: tables.slice(0, MOST_KNOWN_TABLES) })).by_table;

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

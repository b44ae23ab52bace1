// A club night, kept up to date.

import { useRef, useState } from "preact/hooks";
import { usePolling } from "../app/usePolling";
import { post, request } from "../net/api";
import type { Asked, EventNews, EventView, PairingView } from "../wire";

const REFRESH_MS = 2000;

export type Ask = (request: Asked["request"]) => Promise<EventNews>;

export function useEvent(id: string) {
  const [event, setEvent] = useState<EventView | null>(null);
  const [failure, setFailure] = useState("");
  const known = useRef({ stamp: "", asks: 0 });

  function hear(news: EventNews) {
    known.current.stamp = news.stamp;
    if (news.event) setEvent(news.event);
    setFailure("");
    return news;
  }

  async function refresh() {
    const { stamp, asks } = known.current;
    const news = await request<EventNews>(`events/${id}?known=${stamp}`);
    // An answer that a request has overtaken is out of date.
    if (asks === known.current.asks) hear(news);
  }
  usePolling(() => refresh().catch(({ message }: Error) => setFailure(message)), REFRESH_MS);

  const ask: Ask = async (asked) => {
    const news = await post<EventNews>(`events/${id}`, { request: asked });
    known.current.asks += 1;
    return hear(news);
  };
  return { event, failure, ask };
}

export const nameOf = ({ standings }: EventView, entrant: number) =>
  standings.find((each) => each.entrant === entrant)?.name ?? "";

/** The reader's game of the latest round. */
export const ownPairing = ({ rounds, you }: EventView): PairingView | undefined =>
  rounds.at(-1)?.pairings.find(({ entrants }) => you !== null && entrants.includes(you));

export const openPairings = ({ rounds }: EventView) =>
  rounds.at(-1)?.pairings.filter(({ places }) => !places) ?? [];

export const SYSTEMS = { swiss: "Swiss", round_robin: "Round robin" } as const;

export const asPoints = (points: number) => String(points).replace(/^0\.5$|\.5$/, "½");

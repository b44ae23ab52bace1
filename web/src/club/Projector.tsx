// A club night for a whole room to read. It needs nobody to touch it.

import { useEffect, useState } from "preact/hooks";
import { link, useTitle } from "../app/routes";
import { usePolling } from "../app/usePolling";
import { fetchLinks } from "../net/api";
import { QrCode } from "../table/dialogs/QrCode";
import { Bar } from "../ui/Bar";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/useAction";
import { counted } from "../ui/words";
import type { Lobby } from "../wire";
import { eventLine } from "./EventPage";
import { Round } from "./Round";
import { Standings, TieBreaks } from "./Standings";
import { useEvent } from "./useEvent";

const PAGE_MS = 9000;
const LINKS_MS = 10_000;
const ROWS = 16;

/** The part of a long list whose turn it is. */
function pageOf<T>(items: T[], size: number, turn: number): [items: T[], first: number] {
  const first = size * (turn % Math.max(Math.ceil(items.length / size), 1));
  return [items.slice(first, first + size), first];
}

export function Projector({ id, lobby }: { id: string; lobby: Lobby }) {
  const { event, failure } = useEvent(id);
  const [base, setBase] = useState<string>();
  const [turn, setTurn] = useState(0);
  useTitle(event?.title ?? "");
  usePolling(
    () => fetchLinks().then((links) => setBase([...links.public, ...links.lan][0]), console.warn),
    LINKS_MS,
  );
  useEffect(() => {
    const timer = setInterval(() => setTurn((old) => old + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);

  if (!event) return <Notice busy={!failure} text={failure || "Opening the club night…"} />;
  const round = event.is_finished ? undefined : event.rounds.at(-1);
  const [rows] = pageOf(event.standings, ROWS, turn);
  const [pairings, first] = pageOf(
    round?.pairings ?? [],
    ROWS / (event.table_size > 2 ? 2 : 1),
    turn,
  );
  return (
    <main class={event.standings.length > ROWS / 2 ? "projector" : "projector few"}>
      <Bar title={event.title} event={id}>
        <p>{eventLine(lobby, event)}</p>
      </Bar>
      <div>
        <section class="panel">
          <h2>
            {event.rounds.length
              ? "Standings"
              : `${counted(event.standings.length, "player")} so far`}
          </h2>
          <Standings event={{ ...event, you: null }} rows={rows} />
        </section>
        {round && (
          <section class="panel">
            <h2>Round {event.rounds.length}</h2>
            <Round event={event} round={{ ...round, pairings }} first={first} />
          </section>
        )}
        {base && !event.is_finished && (
          <section class={round ? "panel joining" : "panel joining large"}>
            <h2>Scan to join</h2>
            <QrCode text={base + link("club", id)} />
            <p class="small-print">{base + link("club", id)}</p>
          </section>
        )}
      </div>
      <footer>
        <Problem text={failure} />
        <TieBreaks event={event} />
      </footer>
    </main>
  );
}

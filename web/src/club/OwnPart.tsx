// A player's own part in a club night: joining, their next table, and leaving.

import { useEffect, useState } from "preact/hooks";
import { go, link } from "../app/routes";
import { knownTable, recall, remember, rememberTable } from "../app/storage";
import { useChime } from "../sound/tableSounds";
import { Confirm } from "../ui/Confirm";
import { Panel } from "../ui/Page";
import { TextForm } from "../ui/TextForm";
import { Problem, useAction } from "../ui/useAction";
import { listed } from "../ui/words";
import type { EventView } from "../wire";
import { type Ask, nameOf, ownPairing, useEvent } from "./useEvent";

/** It leads there once, so that the way back stays open. An organiser stays where they are. */
function useNextTable(event: EventView | null): string | undefined {
  const pairing = event ? ownPairing(event) : undefined;
  const table = pairing && !pairing.places ? pairing.table : undefined;
  const isNew = table !== undefined && !knownTable(table).wasLedTo;
  useChime(isNew);
  useEffect(() => {
    if (!isNew) return;
    rememberTable(table, { wasLedTo: true });
    if (!event?.organises) go("table", table);
  }, [table]);
  return table;
}

/** At a table or its review, whose player must not miss the next round. */
export function FollowEvent({ id }: { id: string }) {
  useNextTable(useEvent(id).event);
  return null;
}

function whatNow(event: EventView, you: number, isPlaying: boolean): string {
  const [round, pairing] = [event.rounds.at(-1), ownPairing(event)];
  if (!isPlaying) return "You have left, and are not paired.";
  if (pairing && !pairing.places) {
    const others = pairing.entrants.filter((each) => each !== you);
    return `You play ${listed(others.map((each) => nameOf(event, each)))}.`;
  }
  const wait = event.organises
    ? "Your next table will be shown here."
    : "Keep this page open: it takes you to your next table.";
  return round?.byes.includes(you) ? `You have a bye this round. ${wait}` : `You are in. ${wait}`;
}

export function OwnPart({
  event,
  ask,
  longestName,
}: {
  event: EventView;
  ask: Ask;
  longestName: number;
}) {
  const own = event.standings.find(({ entrant }) => entrant === event.you);
  const table = useNextTable(event);
  const [isLeaving, setLeaving] = useState(false);
  const { run, problem } = useAction();
  if (event.is_finished) return null;
  if (!own) {
    return (
      <Panel title={event.organises ? "Play too" : "Join in"}>
        <TextForm
          label="Your name"
          action="Join"
          initial={recall("name")}
          longest={longestName}
          onType={(name) => remember("name", name)}
          onSubmit={(name) => run(() => ask({ type: "join", name }))}
        />
        {event.rounds.length > 0 && <p class="small-print">You play from the next round.</p>}
        <Problem text={problem} />
      </Panel>
    );
  }
  const setPlaying = (is_playing: boolean) =>
    ask({ type: "playing", entrant: own.entrant, is_playing });
  return (
    <Panel title={own.name} class={table ? "calling" : ""}>
      <p role="status">{whatNow(event, own.entrant, own.is_playing)}</p>
      <Problem text={problem} />
      <div class="buttons">
        {table && (
          <a class="button primary" href={link("table", table)}>
            Go to your table
          </a>
        )}
        <button
          type="button"
          class="button"
          onClick={() => (own.is_playing ? setLeaving(true) : run(() => setPlaying(true)))}
        >
          {own.is_playing ? "Leave" : "Come back"}
        </button>
      </div>
      {isLeaving && (
        <Confirm
          title="Leave the club night?"
          action="Leave"
          onConfirm={() => setPlaying(false)}
          onClose={() => setLeaving(false)}
        >
          {table && "That resigns your game. "}Your results stay, and you can come back for a later
          round.
        </Confirm>
      )}
    </Panel>
  );
}

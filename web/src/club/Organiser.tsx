// What only the organiser can do.

import { useState } from "preact/hooks";
import { link } from "../app/routes";
import { Share } from "../table/dialogs/Share";
import { Dialog } from "../ui/Dialog";
import { Panel } from "../ui/Page";
import { TextForm } from "../ui/TextForm";
import { Problem, useAction } from "../ui/useAction";
import { counted } from "../ui/words";
import type { EntrantView, EventView } from "../wire";
import { type Ask, openPairings } from "./useEvent";

function advice(event: EventView): string {
  const waiting = openPairings(event).length;
  const playing = event.standings.filter(({ is_playing }) => is_playing).length;
  if (waiting)
    return `Waiting for ${counted(waiting, "table")}. You can also enter a result yourself.`;
  if (event.why_no_round || event.system !== "swiss") return event.why_no_round;
  const enough = Math.ceil(Math.log2(playing) / Math.log2(event.table_size) - 1e-9);
  return `With ${playing} players, a clear winner takes about ${counted(enough, "round")}.`;
}

export function RoundControls({ event, ask }: { event: EventView; ask: Ask }) {
  const { run, problem } = useAction();
  const { rounds, is_finished, why_no_round } = event;
  const [number, isWaiting] = [rounds.length + 1, openPairings(event).length > 0];
  return (
    <Panel title="You run this night">
      <p role="status">{advice(event)}</p>
      <Problem text={problem} />
      <div class="buttons">
        {!is_finished && (
          <button
            type="button"
            class="button primary"
            disabled={isWaiting || why_no_round !== ""}
            onClick={() => run(() => ask({ type: "start", number }))}
          >
            Start round {number}
          </button>
        )}
        <button
          type="button"
          class="button"
          disabled={isWaiting}
          onClick={() => run(() => ask({ type: "finish", is_finished: !is_finished }))}
        >
          {is_finished ? "Open it again" : "Finish the night"}
        </button>
      </div>
    </Panel>
  );
}

interface EntrantProps {
  event: EventView;
  row: EntrantView;
  longestName: number;
  ask: Ask;
  onClose(): void;
}

export function EntrantDialog({ event, row, longestName, ask, onClose }: EntrantProps) {
  const { entrant, name, is_playing, has_been_paired } = row;
  const [key, setKey] = useState<string | null>(null);
  const { run, problem } = useAction();
  const act: (...asked: Parameters<Ask>) => void = (asked) => run(() => ask(asked).then(onClose));
  if (key) {
    return (
      <Dialog title={`For ${name} alone`} onClose={onClose}>
        <div class="dialog-body">
          <p>This link works once. It takes their place and their running game to any device.</p>
          <Share fragment={link("club", event.id, key)} isWorthKeeping />
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={name} isForm onClose={onClose}>
      <div class="dialog-body">
        <TextForm
          label="Their name"
          action="Rename"
          initial={name}
          longest={longestName}
          onSubmit={(typed) => act({ type: "rename", entrant, name: typed })}
        />
        <button
          type="button"
          class="button"
          onClick={() => run(async () => setKey((await ask({ type: "key", entrant })).key))}
        >
          They need another device
        </button>
        {has_been_paired || !is_playing ? (
          <button
            type="button"
            class="button"
            onClick={() => act({ type: "playing", entrant, is_playing: !is_playing })}
          >
            {is_playing ? "They have left: resign any game" : "They are back"}
          </button>
        ) : null}
        {!has_been_paired && (
          <button type="button" class="button" onClick={() => act({ type: "remove", entrant })}>
            Take them off the list
          </button>
        )}
        <Problem text={problem} />
      </div>
    </Dialog>
  );
}

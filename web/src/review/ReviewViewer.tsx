// Stepping through a reviewed game.

import { useEffect, useMemo, useState } from "preact/hooks";
import { tempoOf } from "../app/preferences";
import { go } from "../app/routes";
import { artFor, GameBoard, seatsOf } from "../board/GameBoard";
import { LastStep } from "../table/Status";
import { Bar, Tool } from "../ui/Bar";
import { Dialog } from "../ui/Dialog";
import { Sentence } from "../ui/Sentence";
import { YOU } from "../ui/words";
import type { Frame, Reviewed } from "../wire";
import { DecisionText } from "./DecisionText";
import { Graph } from "./Graph";
import { stopsOf } from "./numbers";
import { PlayOn } from "./PlayOn";
import { Summary } from "./Summary";

const SETTINGS = { memory_aid: "true", highlight: "true" };
const HAS_NO_SIDE = "(max-width: 1049px), (max-height: 559px)";

export function ReviewViewer({
  reviewed,
  title,
  table,
}: {
  reviewed: Reviewed;
  title: string;
  table: string;
}) {
  const { game, names, events, frames, review } = reviewed;
  const stops = useMemo(() => stopsOf(review, events), [reviewed]);
  const [{ steps, from }, setPlace] = useState({ steps: stops[0] ?? 0, from: Infinity });
  const [showsSummary, setShowsSummary] = useState(matchMedia(HAS_NO_SIDE).matches);
  const [isPlayingOn, setPlayingOn] = useState(false);
  const [frame, tempo] = [frames[steps] as Frame, tempoOf("fast")];
  const seats = seatsOf(
    (frames.at(-1) as Frame).view,
    names.map((name, seat) => (seat === reviewed.you ? YOU : name)),
  );
  const log = useMemo(() => events.slice(0, steps), [events, steps]);
  const decision = review.decisions.find(({ step }) => step === steps);
  const shot = log.slice(from).find(({ cue }) => tempo > 0 && cue && artFor(game).isFilm?.(cue));

  function goTo(wanted = steps, isAnimated = false) {
    setPlace({ steps: wanted, from: isAnimated ? steps : Infinity });
    setShowsSummary(false);
  }
  const back = () => goTo(stops.findLast((stop) => stop < steps));
  const forward = () =>
    goTo(
      stops.find((stop) => stop > steps),
      true,
    );
  useArrows(back, forward);

  const summary = <Summary {...{ review, seats, steps }} onPick={goTo} />;
  const [isFirst, isLast] = [steps === stops[0], steps === stops.at(-1)];
  return (
    <main class="table review" style={{ "--tempo": tempo }}>
      <Bar title={`${title} review`}>
        {table && <Tool icon="people" label="The table" onClick={() => go("table", table)} />}
        <Tool icon="chart" label="Summary" onClick={() => setShowsSummary(true)} />
      </Bar>
      <section class="status" aria-live="polite">
        {decision ? (
          <DecisionText {...{ decision, review, seats }} />
        ) : (
          <>
            <LastStep {...{ log, seats }} secrets />
            <p class="now">
              <Sentence text={frame.view.ending} seats={seats} />
            </p>
          </>
        )}
      </section>
      <GameBoard
        {...{ seats, tempo, log }}
        shown={(shot && frames[shot.step]) ?? frame}
        film={shot ? { cue: shot.cue, step: shot.step, onEnd: () => goTo() } : null}
        liveFrom={from}
        held={[]}
        settings={SETTINGS}
        advised={shot ? undefined : decision?.best}
        play={() => {}}
      />
      <nav class="steps" aria-label="Steps">
        <Graph {...{ review, seats, stops, steps }} onPick={goTo} />
        <Tool icon="first" label="Start" idle={isFirst} onClick={() => goTo(stops[0])} />
        <Tool icon="back" label="Back" idle={isFirst} onClick={back} />
        <button
          type="button"
          class="button"
          disabled={frame.view.to_move === null}
          onClick={() => setPlayingOn(true)}
        >
          Play on from here
        </button>
        <Tool icon="next" label="Forward" idle={isLast} onClick={forward} />
        <Tool icon="last" label="End" idle={isLast} onClick={() => goTo(stops.at(-1))} />
      </nav>
      <aside class="side">{summary}</aside>
      {isPlayingOn && (
        <PlayOn
          {...{ reviewed, steps, seats, table }}
          mover={frame.view.player}
          onClose={() => setPlayingOn(false)}
        />
      )}
      {showsSummary && (
        <Dialog title="Summary" onClose={() => setShowsSummary(false)}>
          {summary}
        </Dialog>
      )}
    </main>
  );
}

function useArrows(back: () => void, forward: () => void): void {
  useEffect(() => {
    function press({ key, target, altKey }: KeyboardEvent) {
      if (altKey || (target as Element).closest("input, dialog")) return;
      if (key === "ArrowLeft") back();
      if (key === "ArrowRight") forward();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

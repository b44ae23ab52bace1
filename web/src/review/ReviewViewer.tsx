// Stepping through a reviewed game, and trying other moves in it.

import { useEffect, useMemo, useState } from "preact/hooks";
import { useKeptState } from "../app/keptState";
import { tempoOf } from "../app/preferences";
import { go } from "../app/routes";
import { seatsOf } from "../board/GameBoard";
import { World } from "../board/World";
import { LastStep } from "../table/Status";
import { Bar, Tool } from "../ui/Bar";
import { Dialog } from "../ui/Dialog";
import { Sentence } from "../ui/Sentence";
import { counted, YOU } from "../ui/words";
import type { Frame, OwnSeats, ReviewedGame } from "../wire";
import { DecisionText, TrialText } from "./DecisionText";
import { Graph } from "./Graph";
import { NextGameLink } from "./NextGameLink";
import { faultsOf, isFault, stopsOf } from "./numbers";
import { PlayOn } from "./PlayOn";
import { ReviewBoard } from "./ReviewBoard";
import { SeatTabs } from "./SeatTabs";
import { Summary } from "./Summary";
import { useKeptMistakes } from "./useKeptMistakes";
import type { Arrived } from "./useReview";
import { useTrial } from "./useTrial";

interface Props {
  arrived: Arrived;
  game: ReviewedGame;
  title: string;
  /** Empty for an uploaded record. */
  table: string;
  ownSeats: OwnSeats;
  version: string;
  tryAgain(): void;
}

export function ReviewViewer({ arrived, game, title, table, ownSeats, version, tryAgain }: Props) {
  const { review, boards, isWhole, problem } = arrived;
  const { played, you, events, frames } = game;
  const own = ownSeats.seats;
  const stops = useMemo(() => stopsOf(review, events), [review]);
  const [keptStep, setSteps] = useKeptState("reviewStep", stops[0] ?? 0);
  const steps = Math.min(keptStep, events.length);
  const [from, setFrom] = useState(Infinity);
  const [followed, follow] = useState(own[0] ?? 0);
  const [answered, setAnswered] = useKeptState<number[]>("answered", []);
  const [panel, setPanel] = useState<"summary" | "play on" | null>(null);
  const showAnswer = () => setAnswered([...answered, steps]);
  const trial = useTrial(steps, (tried) => isFault(tried) || showAnswer());

  const decision = review?.decisions.find(({ step }) => step === steps);
  const faults = faultsOf(review, followed);
  const isPuzzle = faults.some(({ step }) => step === steps) && !answered.includes(steps);
  const tried = trial.outcome instanceof Object && "frames" in trial.outcome ? trial.outcome : null;
  const board = boards[steps];
  const present = (isPuzzle && board?.own_frame) || board?.frame || (frames[steps] as Frame);
  const frame = tried?.frames.at(-1) ?? present;
  const log = useMemo(() => [...events.slice(0, steps), ...(tried?.events ?? [])], [steps, tried]);
  const names = played.names.map((name, seat) => (seat === you ? YOU : name));
  const seats = seatsOf(frame.view, names, own);
  const kept = useKeptMistakes(table, own, isWhole ? review : null);
  const tempo = tempoOf("normal");

  function goTo(wanted = steps, isAnimated = false) {
    setSteps(wanted);
    setFrom(isAnimated ? steps : Infinity);
    setPanel(null);
    trial.clear();
  }
  const back = () => goTo(tried ? steps : stops.findLast((stop) => stop < steps));
  const forward = () =>
    goTo(
      stops.find((stop) => stop > steps),
      true,
    );
  useArrows(back, forward);

  function attempt(move: string) {
    const chance = review?.chances[steps]?.[decision?.seat ?? 0];
    if (!decision || chance === undefined) return;
    setFrom(Infinity);
    trial.attempt({ played, you, step: steps, move, chance, shows_secrets: !isPuzzle }, decision);
  }

  function giveUp() {
    showAnswer();
    goTo();
  }

  const nextFault = faults.find(({ step }) => step > steps) ?? faults[0];
  const mainAction: [string, () => void] | undefined = problem
    ? ["Go on reviewing", tryAgain]
    : tried && (isPuzzle || !answered.includes(steps))
      ? ["Try another", () => goTo()]
      : isPuzzle
        ? ["Show the answer", showAnswer]
        : nextFault && ["Next mistake", () => goTo(nextFault.step)];
  const tabs = { review, seats, followed, onFollow: follow };
  const summary = review && (
    <>
      <Summary {...{ review, isWhole, seats, followed, steps }} onPick={goTo} />
      {kept > 0 && (
        <p class="small-print kept">
          {counted(kept, "mistake")} of yours will come back as {kept > 1 ? "puzzles" : "a puzzle"}.
        </p>
      )}
    </>
  );
  const isMarked = decision && !tried;

  return (
    <World game={played.game} class="table review" tempo={tempo}>
      <Bar title={`${title} review`}>
        {own.length > 0 && <NextGameLink {...{ table, version }} />}
        {table && <Tool icon="people" label="The table" onClick={() => go("table", table)} />}
        <Tool
          icon="play"
          label="Play on from here"
          idle={present.view.to_move === null}
          onClick={() => setPanel("play on")}
        />
        <Tool icon="chart" label="Summary" idle={!review} onClick={() => setPanel("summary")} />
      </Bar>
      <section class={isPuzzle ? "status mine" : "status"} aria-live="polite" tabIndex={0}>
        {(problem || trial.outcome instanceof Error) && (
          <p class="last refusal">{problem || (trial.outcome as Error).message}</p>
        )}
        {trial.outcome === "waiting" ? (
          <p class="now">Judging that move…</p>
        ) : review && tried ? (
          <TrialText
            decision={tried.decision}
            {...{ review, seats }}
            onGiveUp={isPuzzle ? giveUp : undefined}
          />
        ) : review && decision ? (
          <DecisionText {...{ decision, review, seats, isPuzzle }} />
        ) : (
          <>
            <LastStep {...{ log, seats }} secrets />
            <p class="now">
              <Sentence text={frame.view.ending} seats={seats} />
            </p>
          </>
        )}
      </section>
      <ReviewBoard
        {...{ frame, log, seats, tempo }}
        liveFrom={tried ? steps : from}
        frameBefore={(step) => (tried ? tried.frames[step - steps] : frames[step])}
        advised={isMarked && !isPuzzle ? decision.best : undefined}
        played={isMarked && decision.move !== decision.best ? decision.move : undefined}
        play={attempt}
      />
      <nav class="steps" aria-label="Steps">
        {review ? (
          <Graph {...{ review, seats, followed, stops, steps }} onPick={goTo} />
        ) : (
          <div class="graph" />
        )}
        {!isWhole && (
          <progress
            value={review?.chances.length ?? 0}
            max={frames.length}
            aria-label="The review so far"
          />
        )}
        <SeatTabs {...tabs} steps={steps} />
        <div class="stepping" data-repeats>
          <Tool
            icon="first"
            label="Start"
            idle={steps === stops[0]}
            onClick={() => goTo(stops[0])}
          />
          <Tool icon="back" label="Back" idle={steps === stops[0] && !tried} onClick={back} />
        </div>
        <button
          type="button"
          class="button primary"
          disabled={!mainAction}
          onClick={mainAction?.[1]}
        >
          {mainAction?.[0] ?? (isWhole ? "No mistakes" : "Reviewing…")}
        </button>
        <div class="stepping" data-repeats>
          <Tool icon="next" label="Forward" idle={steps === events.length} onClick={forward} />
          <Tool
            icon="last"
            label="End"
            idle={steps === events.length}
            onClick={() => goTo(events.length)}
          />
        </div>
      </nav>
      <aside class="side">{summary}</aside>
      {panel === "play on" && (
        <PlayOn
          {...{ played, steps, seats, ownSeats }}
          mover={present.view.player}
          onClose={() => setPanel(null)}
        />
      )}
      {panel === "summary" && (
        <Dialog title="Summary" onClose={() => setPanel(null)}>
          <SeatTabs {...tabs} />
          {summary}
        </Dialog>
      )}
    </World>
  );
}

/** Unless a control has a use for them. */
function useArrows(back: () => void, forward: () => void): void {
  useEffect(() => {
    function press({ key, target, altKey, defaultPrevented }: KeyboardEvent) {
      if (altKey || defaultPrevented || (target as Element).closest("input, dialog")) return;
      if (key === "ArrowLeft") back();
      if (key === "ArrowRight") forward();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

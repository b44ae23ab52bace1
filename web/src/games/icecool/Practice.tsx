// The warm-up: a drill for each kind of flick, and a run round the school.

import { useEffect, useState } from "preact/hooks";
import { tempoOf } from "../../app/preferences";
import { type PracticeProps, SEAT_COLOURS } from "../../board/game";
import { capitalised } from "../../ui/words";
import type { IceCoolDrill } from "../../wire";
import { FlickControl, HOW_TO_FLICK } from "./controls/FlickControl";
import { CENTRE_SPOT } from "./controls/flick";
import { SpotPicker } from "./controls/SpotPicker";
import { questionFrom, shotOf, usePreview } from "./drills";
import { writeFlickNumbers } from "./moves";
import { SchoolView } from "./SchoolView";
import type { Aim } from "./scene/snapshot";
import type { Playback } from "./scene/timeline";

export function Practice({ ask }: PracticeProps) {
  const [{ drill, current }, setDrill] = useState<{ drill: number; current?: IceCoolDrill }>({
    drill: 0,
  });
  const [passed, setPassed] = useState<number[]>([]);
  const [aim, setAim] = useState<Aim | null>(null);
  const [spot, setSpot] = useState(CENTRE_SPOT);
  const [playback, setPlayback] = useState<Playback | null>(null);
  const [isWaiting, setWaiting] = useState(false);
  const [problem, setProblem] = useState("");
  const attempt = current &&
    aim && { ...questionFrom(drill, current), flick: writeFlickNumbers(aim, spot) };
  const path = usePreview(ask, attempt ?? null);

  function send(question: object, then: (answer: IceCoolDrill) => void) {
    setWaiting(true);
    setProblem("");
    ask<IceCoolDrill>(question)
      .then(then, (error: Error) => setProblem(capitalised(error.message)))
      .finally(() => setWaiting(false));
  }

  function begin(next: number) {
    send({ drill: next }, (answer) => {
      setDrill({ drill: next, current: answer });
      setPlayback(null);
      setAim(null);
      setSpot(CENTRE_SPOT);
    });
  }

  useEffect(() => begin(0), []);
  if (!current) return <p class="school-loading">{problem || "Polishing the ice…"}</p>;

  const show = (answer: IceCoolDrill, then: () => void) => {
    const onEnd = () => {
      setPlayback(null);
      then();
    };
    setPlayback({
      key: String(performance.now()),
      seat: 0,
      shot: shotOf(current, answer),
      speed: 1,
      pause: 0,
      isFelt: true,
      onEnd,
    });
  };

  const flick = (final: Aim) =>
    send({ ...questionFrom(drill, current), flick: writeFlickNumbers(final, spot) }, (answer) =>
      show(answer, () => {
        setDrill({ drill, current: answer });
        if (answer.done) setPassed([...passed, drill]);
      }),
    );

  /** The example is played, and then left aimed, to be copied. */
  const demonstrate = () => {
    const { direction, power, side, height } = current.example;
    const example = { direction, power };
    setSpot({ side, height });
    const question = {
      ...questionFrom(drill, current),
      flick: writeFlickNumbers(example, { side, height }),
    };
    send({ ...question, preview: true }, (answer) => show(answer, () => setAim(example)));
  };

  const { plan, place, goal, titles, advice, done } = current;
  const [colour = ""] = SEAT_COLOURS;
  const isBusy = isWaiting || playback !== null;
  const isLast = drill === titles.length - 1;
  return (
    <div class="icecool warm-up">
      <div class="ice-lesson">
        <nav aria-label="Drills">
          {titles.map((title, index) => (
            <button
              key={title}
              type="button"
              class="ice-key"
              aria-pressed={index === drill}
              disabled={isWaiting}
              onClick={() => begin(index)}
            >
              {passed.includes(index) ? `★ ${title}` : title}
            </button>
          ))}
        </nav>
        <p role="status">{problem || advice}</p>
      </div>
      <SchoolView
        {...{ plan, playback }}
        colours={[colour]}
        scene={{ catcher: null, places: [place], fish: [], active: 0, aim, path, litRoom: goal }}
        tempo={tempoOf("normal")}
      >
        {(camera) => {
          if (isBusy) return null;
          if (done)
            return (
              <Passed
                onAgain={() => begin(drill)}
                onNext={isLast ? null : () => begin(drill + 1)}
              />
            );
          return (
            <FlickControl
              {...{ camera, place, aim }}
              hint={current.remark || (drill === 0 ? HOW_TO_FLICK : "")}
              onAim={setAim}
              onFlick={flick}
            />
          );
        }}
      </SchoolView>
      <div class="ice-dock">
        <SpotPicker colour={colour} spot={spot} disabled={false} onChange={setSpot} />
        <div class="ice-actions">
          {!isLast && (
            <button type="button" class="button" disabled={isBusy || done} onClick={demonstrate}>
              Show me
            </button>
          )}
        </div>
      </div>
    </div>
  );
}

function Passed({ onAgain, onNext }: { onAgain(): void; onNext: (() => void) | null }) {
  return (
    <div class="school-note slab" role="status">
      <p>
        <b>{onNext ? "Well done!" : "You are ready for school!"}</b>
      </p>
      <button type="button" class="button" onClick={onAgain}>
        Again
      </button>
      {onNext ? (
        <button type="button" class="button primary" onClick={onNext}>
          Next drill
        </button>
      ) : (
        <a class="button primary" href="#games">
          Play a game
        </a>
      )}
    </div>
  );
}

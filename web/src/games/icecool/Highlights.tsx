// The best shots of a game, one after another in slow motion.

import { useMemo, useState } from "preact/hooks";
import type { HighlightsProps } from "../../board/game";
import { Sentence } from "../../ui/Sentence";
import type { IceCoolBoard } from "../../wire";
import { SchoolView } from "./SchoolView";
import { REPLAY_PAUSE_SECONDS } from "./scene/timeline";
import { shotsIn, useFilmed } from "./shots";

const MOST_SHOWN = 3;
const SLOW_MOTION = 0.4;

export function Highlights({ board, log, seats, tempo }: HighlightsProps<IceCoolBoard>) {
  const best = useMemo(
    () =>
      shotsIn(log)
        .sort((a, b) => b.shot.highlight_score - a.shot.highlight_score)
        .slice(0, MOST_SHOWN),
    [log],
  );
  // With animations turned off, nothing plays until it is asked for.
  const [{ index, playCount }, setShown] = useState({ index: 0, playCount: tempo > 0 ? 1 : 0 });
  const watch = (next: number) => setShown({ index: next, playCount: playCount + 1 });
  const shown = best[index];
  const filmed = useFilmed(shown);
  if (!shown) return null;

  const { seat, shot, text } = filmed ?? shown;
  const onEnd = () => tempo > 0 && index + 1 < best.length && watch(index + 1);
  return (
    <section class="ice-highlights" aria-label="The best shots">
      <SchoolView
        closeUp
        plan={board.plan}
        colours={seats.map(({ colour }) => colour)}
        scene={{ catcher: shot.catcher, places: shot.starts, fish: shot.fish, active: seat }}
        playback={
          playCount && filmed
            ? {
                key: String(playCount),
                seat,
                shot,
                speed: SLOW_MOTION,
                pause: REPLAY_PAUSE_SECONDS,
                onEnd,
              }
            : null
        }
        tempo={tempo}
      />
      <p class="small-print">
        <Sentence text={text} seats={seats} />
      </p>
      {best.map(({ step }, place) => (
        <button
          key={step}
          type="button"
          class={place === index ? "button primary" : "button"}
          aria-label={`Watch best shot ${place + 1}`}
          onClick={() => watch(place)}
        >
          {place + 1}
        </button>
      ))}
    </section>
  );
}

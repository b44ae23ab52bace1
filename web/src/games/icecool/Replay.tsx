// Watching any earlier shot again.

import { useState } from "preact/hooks";
import { IconButton } from "./controls/IconButton";
import { type Playback, REPLAY_PAUSE_SECONDS } from "./scene/timeline";
import { type LoggedShot, useFilmed } from "./shots";

export function useReplay(shots: LoggedShot[]) {
  const [watched, setWatched] = useState<{ index: number; playCount: number } | null>(null);
  const logged = useFilmed(shots[watched?.index ?? -1]);
  const watch = (index: number) => setWatched({ index, playCount: (watched?.playCount ?? 0) + 1 });
  const stop = () => setWatched(null);
  const playback: Playback | null =
    watched && logged
      ? {
          ...logged,
          key: `replay ${watched.playCount}`,
          speed: 1,
          pause: REPLAY_PAUSE_SECONDS,
          onEnd() {},
        }
      : null;
  return { playback, index: watched?.index ?? 0, count: shots.length, watch, stop };
}

export function ReplayStrip({ index, count, watch, stop }: ReturnType<typeof useReplay>) {
  return (
    <div class="ice-strip" data-repeats>
      <IconButton
        glyph="earlier"
        label="Earlier shot"
        disabled={index === 0}
        onClick={() => watch(index - 1)}
      />
      <button type="button" class="ice-key" title="Once more" onClick={() => watch(index)}>
        Replay {index + 1} of {count}
      </button>
      <IconButton
        glyph="later"
        label="Later shot"
        disabled={index === count - 1}
        onClick={() => watch(index + 1)}
      />
      <button type="button" class="ice-key" aria-label="Back to the game" onClick={stop}>
        Back
      </button>
    </div>
  );
}

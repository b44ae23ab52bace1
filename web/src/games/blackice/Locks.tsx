import { useState } from "preact/hooks";
import { Piece } from "../../pieces/Piece";
import { Pyramid } from "../../pieces/Pyramid";
import { LookAway } from "../../shell/LookAway";
import { type Box, onBox } from "../../shell/Stage";
import type { BlackIceCue, BlackIceLock } from "../../wire";
import type { Props } from "./Board";
import { Codes, Lock, plastic } from "./Codes";
import { Sign } from "./faces";
import { spotIn } from "./layout";

export function Locks(props: Props & { box: Box; cell(place: number): Box }) {
  const { board, cues, seats, held, settings, toMove, over, box, cell } = props;
  const [recalling, setRecalling] = useState(false);
  const aided = settings.memory_aid === "true";
  const shared = held.length > 1;
  const shown = (lock: BlackIceLock) => (over || (aided && !shared) ? lock.code : null);
  const places = board.locks.map((lock, place) => ({ lock, place }));

  return (
    <>
      <section class="slab mainframe" style={onBox(box)}>
        <header>
          <h2>Locks</h2>
          {aided && shared && toMove !== null && (
            <button type="button" onClick={() => setRecalling(true)}>
              Recall my peeks
            </button>
          )}
        </header>
      </section>
      {places.map(({ lock, place }) => {
        const peekers = aided ? lock.peeked_by.flatMap((seat) => seats[seat] ?? []) : [];
        return (
          <p key={place} class="caption" style={onBox(cell(place))}>
            <span class="peekers">
              {peekers.map(({ name, colour }) => (
                <svg
                  key={colour}
                  viewBox="-14 -10 28 20"
                  style={{ background: colour }}
                  role="img"
                  aria-label={`Seen by ${name}`}
                >
                  <Sign face="peek" />
                </svg>
              ))}
            </span>
            {place + 1} {shown(lock)}
          </p>
        );
      })}
      {places
        .toSorted((a, b) => a.lock.id - b.lock.id)
        .map(({ lock, place }) => {
          const here = cues.filter((cue) => cue.lock === lock.id);
          const isSeen = (cue: BlackIceCue) => cue.code && (cue.kind === "reset" || !shared);
          const [seen, unseen] = [here.findLast(isSeen), here.findLast((cue) => !isSeen(cue))];
          const code = shown(lock);
          return (
            <Piece key={lock.id} spot={spotIn(cell(place), 2, 1.28)}>
              <g key={seen?.step} class={over ? "open" : undefined}>
                {seen?.code && (
                  <g class="glimpse">
                    <Pyramid colour={plastic(seen.code)} size={0} />
                    <text y="-4">{seen.code}</text>
                  </g>
                )}
                <g class={seen && "lifted"}>
                  <g key={unseen?.step} class={unseen && "tilted"}>
                    <Lock />
                  </g>
                </g>
              </g>
              {code && (
                <g key={code} class="remembered">
                  <Pyramid colour={plastic(code)} size={0} opacity={0.92} />
                </g>
              )}
            </Piece>
          );
        })}
      {recalling && (
        <LookAway name={seats[board.player]?.name ?? ""} onClose={() => setRecalling(false)}>
          <Codes codes={board.locks.map(({ code }, place) => [place, code])} />
        </LookAway>
      )}
    </>
  );
}

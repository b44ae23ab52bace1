import { useLayoutEffect, useRef } from "preact/hooks";
import type { Seat } from "../board/game";
import { Sentence } from "../ui/Sentence";
import type { VisibleEvent } from "../wire";

const NEAR_THE_END_PX = 60;

interface Props {
  log: VisibleEvent[];
  seats: Seat[];
  secrets: boolean;
  /** If there are steps that the page has not been sent. */
  onEarlier?(): void;
}

export function Log({ log, seats, secrets, onEarlier }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);

  useLayoutEffect(() => {
    // On the next frame, because a dialog has no height until it has opened.
    requestAnimationFrame(() => {
      if (following.current) list.current?.scrollTo(0, list.current.scrollHeight);
    });
  }, [log]);

  return (
    <ol
      class="log"
      tabIndex={0}
      ref={list}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
      }}
    >
      {onEarlier && (
        <li>
          <button type="button" class="button" onClick={onEarlier}>
            Show earlier moves
          </button>
        </li>
      )}
      {turnsOf(log).map(([turn, events]) => (
        <li
          key={turn}
          style={{ "--seat": turn ? seats[events[0]?.player ?? -1]?.colour : undefined }}
        >
          {events.map((event) => (
            <p key={event.step} class={event.by < 0 ? "by-chance" : undefined}>
              <Sentence text={event.text} seats={seats} />{" "}
              {secrets && event.secret.length > 0 && (
                <i>
                  <Sentence text={event.secret} seats={seats} />
                </i>
              )}
            </p>
          ))}
        </li>
      ))}
    </ol>
  );
}

function turnsOf(log: VisibleEvent[]): [number, VisibleEvent[]][] {
  const turns = new Map<number, VisibleEvent[]>();
  for (const event of log) {
    if (event.text.length) turns.set(event.turn, [...(turns.get(event.turn) ?? []), event]);
  }
  return [...turns];
}

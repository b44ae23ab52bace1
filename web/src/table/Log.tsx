import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Seat } from "../board/game";
import { pure } from "../ui/pure";
import { Sentence } from "../ui/Sentence";
import type { VisibleEvent } from "../wire";

const NEAR_THE_END_PX = 60;

interface Props {
  log: VisibleEvent[];
  seats: Seat[];
  secrets: boolean;
  isShown?: boolean;
  /** If there are steps that the page has not been sent. */
  onEarlier?(): void;
}

export function Log({ log, seats, secrets, isShown, onEarlier }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  const named = useMemo(() => seats, [seats.map(({ colour }) => colour).join()]);
  const lastTop = useRef(0);

  useLayoutEffect(() => {
    // On the next frame, because a dialog has no height until it has opened.
    requestAnimationFrame(() => {
      if (following.current) list.current?.scrollTo(0, list.current.scrollHeight);
    });
  }, [log, isShown]);

  return (
    <ol
      class="log"
      tabIndex={0}
      ref={list}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        // The log can have grown since the scroll, so only one upwards stops it following.
        const isAtTheEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
        following.current = isAtTheEnd || (following.current && scrollTop >= lastTop.current);
        lastTop.current = scrollTop;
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
            <Line key={event.step} seats={named} {...{ event, secrets }} />
          ))}
        </li>
      ))}
    </ol>
  );
}

const Line = pure(function Line(props: Pick<Props, "seats" | "secrets"> & { event: VisibleEvent }) {
  const { event, seats, secrets } = props;
  return (
    <p>
      <Sentence text={event.text} seats={seats} />{" "}
      {secrets && event.secret.length > 0 && (
        <i>
          <Sentence text={event.secret} seats={seats} />
        </i>
      )}
    </p>
  );
});

function turnsOf(log: VisibleEvent[]): [number, VisibleEvent[]][] {
  const turns = new Map<number, VisibleEvent[]>();
  for (const event of log) {
    if (event.text.length) turns.set(event.turn, [...(turns.get(event.turn) ?? []), event]);
  }
  return [...turns];
}

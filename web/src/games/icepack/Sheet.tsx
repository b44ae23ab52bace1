import type { Seat } from "../../board/game";
import { type Box, onBox } from "../../board/Stage";
import { advising, offering, Played } from "../../pieces/controls";
import { SeatMark } from "../../pieces/marks";
import { pure } from "../../ui/pure";
import type { IcePackBoard } from "../../wire";
import { writeMark } from "./moves";

/** An example of each pattern, a row at a time. */
export const EXAMPLES = [
  ["444"],
  ["234"],
  ["5..", ".5.", "..5"],
  ["1..", ".2.", "..3"],
  ["415", "362"],
  ["222", "222"],
];

interface Props {
  board: IcePackBoard;
  seats: Seat[];
  box: Box;
  /** The patterns that can be picked now. */
  pickable: number[];
  highlights: boolean;
  mayAct: boolean;
  advised?: number;
  played?: number;
  onPick(pattern: number): void;
  onTry(move: string): void;
  onPoint(pattern: number | null): void;
}

export function Sheet(props: Props) {
  const {
    board,
    seats,
    box,
    pickable,
    highlights,
    mayAct,
    advised,
    played,
    onPick,
    onTry,
    onPoint,
  } = props;
  return (
    <section class="slab sheet" style={onBox(box)} aria-label="Score sheet">
      {board.patterns.map(({ name, title, circles }, pattern) => (
        <button
          key={name}
          type="button"
          class={pickable.includes(pattern) ? (highlights ? "target" : "open") : undefined}
          disabled={!mayAct}
          data-next
          {...offering(pickable.includes(pattern))}
          {...advising(pattern === advised)}
          onClick={() => (pickable.includes(pattern) ? onPick(pattern) : onTry(writeMark(pattern)))}
          onPointerEnter={() => onPoint(pattern)}
          onPointerLeave={() => onPoint(null)}
          onFocus={() => onPoint(pattern)}
        >
          <Example rows={EXAMPLES[pattern] ?? []} />
          <span class="unseen">
            {`Pattern ${pattern + 1}, ${name}: ${board.sheets.map(({ marks }) => marks[pattern]).join(" and ")} of ${circles.length} filled`}
          </span>
          <span class="about" aria-hidden="true">
            <span class="title">
              <kbd>{pattern + 1}</kbd> {title}
            </span>
            {board.sheets.map(({ marks }, seat) => (
              <span key={seat} class="circles" style={{ "--seat": seats[seat]?.colour }}>
                {seats.length > 1 && <SeatMark seat={seat} colour={seats[seat]?.colour} />}
                {circles.map((points, circle) => (
                  <i
                    key={circle}
                    class={
                      circle < (marks[pattern] ?? 0)
                        ? "filled"
                        : circle === marks[pattern]
                          ? "next"
                          : undefined
                    }
                  >
                    {points}
                  </i>
                ))}
                <small>{circles.length - (marks[pattern] ?? 0)} left</small>
              </span>
            ))}
          </span>
          {pattern === played && <Played />}
        </button>
      ))}
    </section>
  );
}

export const Example = pure(function Example({ rows }: { rows: string[] }) {
  const cells = [...rows.join("")];
  return (
    <svg class="example" viewBox={`0 ${6 * rows.length - 18} 36 36`} aria-hidden="true">
      {cells.map((value, cell) => (
        <g key={cell} transform={`translate(${12 * (cell % 3)} ${12 * Math.floor(cell / 3)})`}>
          <rect
            x="0.5"
            y="0.5"
            width="11"
            height="11"
            rx="2.5"
            fill={value === "." ? "#b5cfe455" : "#1f72c4"}
          />
          <text x="6" y="9.2" font-size="9" font-weight="900" text-anchor="middle" fill="white">
            {value.replace(".", "")}
          </text>
        </g>
      ))}
    </svg>
  );
});

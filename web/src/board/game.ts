// What the shell asks of a game's folder, and what it hands to the game's board.

import type { ComponentChildren, ComponentType } from "preact";
import type { Sound } from "../sound/synth";
import type { VisibleEvent } from "../wire";
import type { Space } from "./Stage";

export interface Seat {
  name: string;
  colour: string;
  /** It is this screen's only seat. */
  isOwn: boolean;
  leads: boolean;
  /** Of a bot of the ladder. */
  level?: number | null;
  /** The shape that stands for it. */
  mark: ComponentChildren;
}

export interface BoardProps<Board, Cue> {
  board: Board;
  /** The latest thing to animate, with its step as a key. Null on a page that was just opened. */
  cue: (Cue & { step: number }) | null;
  /** The last few of those, for steps that follow each other faster than they are drawn. */
  cues: (Cue & { step: number })[];
  /** Every step so far, short of any film that has yet to be shown. */
  log: (VisibleEvent & { cue: Cue | null })[];
  /** A film to show now. The table stays as it was before it until the board calls `onEnd`. */
  film: { cue: Cue; step: number; onEnd(): void } | null;
  seats: Seat[];
  /** The seats that are played on this screen. With several, no secret may be in plain sight. */
  held: number[];
  settings: Record<string, string>;
  /** The seat that must act, if one must. */
  toMove: number | null;
  over: boolean;
  space: Space;
  /** How long animations take: 1 at the normal speed, and 0 for none. */
  tempo: number;
  /** The offer to point out, by its `move`: a hint’s, a review’s or a lesson’s. */
  advised?: string;
  /** In a review, the offer that was played instead. */
  played?: string;
  /** Throws the dice, while they wait for this screen. */
  throwDice?(): void;
  /** Asks to resign. */
  concede?(): void;
  /** Words for the status line, while the board shows something other than the present. */
  onAside?(words: string): void;
  /** The move need not be legal: the table then says which rule it breaks. */
  play(move: string): void;
}

export interface HighlightsProps<Board> {
  board: Board;
  log: VisibleEvent[];
  seats: Seat[];
  tempo: number;
}

export interface PracticeProps {
  ask<Answer>(question: object): Promise<Answer>;
}

export interface GameArt<Board, Cue> {
  Board: ComponentType<BoardProps<Board, Cue>>;
  /** The scenery behind the table, for an SVG of 1600 × 1000. A phone shows its middle. */
  World: ComponentType;
  /** Those that the game's guide names, each for an SVG of 320 × 110. */
  pictures: Record<string, ComponentType>;
  /** `player` has the turn. */
  soundOf(cue: Cue, player: number, isOwn: (seat: number) => boolean): Sound;
  /** That the end of a game is played on. */
  instrument: OscillatorType;
  /** How well a seat stands, as far as this view knows. The highest leads. */
  progress(board: Board, seat: number): number;
  /** For the end of a game: a seat's score in words, and its parts. */
  standing(board: Board, seat: number): string;
  breakdown(board: Board, seat: number): ComponentChildren;
  /** A picture of the secret in a step. */
  Secret?: ComponentType<{ cue: Cue }>;
  seatColour?(board: Board, seat: number): string;
  seatMark?(board: Board, seat: number): ComponentChildren;
  /** The board fills the stage in real pixels, and is not scaled. */
  fluid?: boolean;
  /** Whether a step is a film, which nothing may give away before the board has shown it. */
  isFilm?(cue: Cue, tempo: number): boolean;
  /** The best moments of a finished game, for the end screen. */
  Highlights?: ComponentType<HighlightsProps<Board>>;
  /** The warm-up page. */
  Practice?: ComponentType<PracticeProps>;
}

/** None is a pyramid's colour, so a player is never mistaken for a piece. */
export const SEAT_COLOURS = ["#e0731d", "#8a5be0", "#0f9c9c", "#d94f9b"];

import { recall } from "../app/storage";
import type { DailyBoard, Made, PuzzleView, Today, TryView } from "../wire";
import { enterNew, post, request } from "./api";

/** By this device's own calendar, as the server writes a day. */
export const localDay = () => new Date().toLocaleDateString("sv");

export const fetchToday = () => request<Today>(`today/${localDay()}`);

export const fetchNextPuzzle = async (game: string, theme = "") =>
  (await request<Made>(`games/${game}/next-puzzle?theme=${theme}`)).id;

export const fetchPuzzle = (id: string) => request<PuzzleView>(`puzzles/${id}`);

export const tryPuzzle = (id: string, moves: string[]) =>
  post<TryView>(`puzzles/${id}/try`, { moves });

export const fetchSolution = (id: string) => post<TryView>(`puzzles/${id}/solution`);

export const keepMistakes = async (table: string, steps: number[]) =>
  (await post<{ count: number }>(`tables/${table}/mistakes`, { steps })).count;

export const fetchDailyBoard = (game: string, day: string) =>
  request<DailyBoard>(`games/${game}/daily/${day}`);

export const beginDaily = (game: string, day: string, name: string) =>
  enterNew(`games/${game}/daily/${day}`, { name, pace: recall("pace") });

import type { Lobby } from "../wire";

/** The name itself, for a game that the server no longer has. */
export const titleOf = ({ games }: Lobby, game: string) =>
  games.find(({ name }) => name === game)?.title ?? game;

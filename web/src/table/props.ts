import type { Connection } from "../net/useConnection";
import type { GameCard, Lobby, Update } from "../wire";

export interface TableProps {
  id: string;
  lobby: Lobby;
  game: GameCard;
  update: Update;
  connection: Connection;
}

/** The dialogs that can open over a table. */
export type Panel = "guide" | "log" | "menu" | "players" | "invite" | "move" | "resign";

// Requests about the player, and the server's owner's.

import { recall } from "../app/storage";
import type { History, Home, Key, Me, OldTokens, Overview, Profile } from "../wire";
import { post, request } from "./api";

export const greet = () => post<Me>("me");

export const claimOldSeats = async (tokens: string[]) =>
  (await post<OldTokens>("me/old-seats", { tokens })).tokens;

export const saveChoices = (name: string, isPublic: boolean) =>
  post<Me>("me/choices", { name, is_public: isPublic });

export const givePassword = (password: string) => post<Me>("me/password", { password });

export const deleteMe = () => post("me/delete");

export const fetchPrivateKey = async () => (await post<Key>("me/link")).key;

/** The old key works until the server has seen the new one arrive. */
export async function replacePrivateKey(): Promise<string> {
  await post("me/link/new");
  return (await post<Key>("me/link/confirm")).key;
}

export const lookAtLink = (key: string) => post<Me>("me/link/whose", { key });

export const openLink = (key: string) => post<Me>("me/link/open", { key });

export const fetchHome = () => request<Home>("me/home");

export const fetchProfile = (handle: string) =>
  request<Profile>(handle ? `profile?handle=${handle}` : "profile");

export const fetchHistory = async (game: string, before: number) =>
  (await request<History>(`me/history/${game}?before=${before}`)).games;

export const ALL_GAMES_LINK = "api/me/games";

const asOwner = <T>(path: string, body: object) =>
  post<T>(`owner/${path}`, { ...body, key: recall("ownerKey") });

export const fetchOverview = (name: string) => asOwner<Overview>("overview", { name });

export const closeTable = (id: string) => asOwner("close-table", { id });

export const removePlayer = (id: string) => asOwner("remove-player", { id });

export const setClubPassword = (password: string) => asOwner("password", { password });

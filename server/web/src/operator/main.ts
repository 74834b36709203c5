// First, so that a game's styles come after the shared ones.
import "../../styles/admin.css";
import { start } from "../ui/shell";
import { boardsView } from "./boards/list";
import { boardView } from "./boards/results";
import { editorView } from "./editor";
import { levelsView } from "./levels/browse";
import { levelView } from "./levels/level";
import { plotView } from "./levels/plot";
import { stockView } from "./levels/stock";
import { playersView } from "./players/search";
import { playerView } from "./players/summary";
import { playlistsView } from "./playlists/list";
import { playlistView } from "./playlists/playlist";
import { previewView } from "./playlists/preview";
import { flaggedView } from "./runs/flagged";
import { runReplayView } from "./runs/replay";
import { guardedViews } from "./sections";
import { auditView } from "./service/audit";
import { serverView } from "./service/server";

start({
  title: "Operators",
  menu: [],
  views: guardedViews([
    { label: "Stock", views: { "": stockView }, forSupport: true },
    { label: "Levels", views: { levels: levelsView, level: levelView, plot: plotView } },
    { label: "Editor", views: { editor: editorView } },
    {
      label: "Playlists",
      views: { playlists: playlistsView, playlist: playlistView, preview: previewView },
    },
    { label: "Boards", views: { boards: boardsView, board: boardView }, forSupport: true },
    {
      label: "Players",
      views: { players: playersView, player: playerView, replay: runReplayView },
      forSupport: true,
    },
    { label: "Flagged", views: { flagged: flaggedView }, forSupport: true },
    { label: "Audit", views: { audit: auditView }, forSupport: true },
    { label: "Server", views: { server: serverView } },
  ]),
});

// The token that lets this browser in. It comes in the address once, and then stays in storage.

/** @param {string | null} token */
export const credentials = (token = localStorage.getItem("token")) => ({
  Authorization: `Bearer ${encodeURIComponent(token ?? "")}`,
});

/**
 * How the server takes a token, or else the stored one.
 * @param {string} [token]
 * @returns {Promise<"admitted" | "refused" | "stopped">}
 */
export const knock = (token) =>
  fetch("admitted", { cache: "no-store", headers: credentials(token) }).then(
    (response) => (response.ok ? "admitted" : "refused"),
    () => "stopped",
  );

// A wrong token must not replace the right one, and neither belongs in a bookmark or a link.
const offered = new URLSearchParams(location.search).get("token");
if (offered !== null) {
  if ((await knock(offered)) === "admitted") localStorage.setItem("token", offered);
  history.replaceState(history.state, "", location.pathname + location.hash);
}

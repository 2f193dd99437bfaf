// The token that the server requires. It comes in the address once, and then stays in localStorage.

/** @typedef {"admitted" | "refused" | "stopped"} Access */

/**
 * Returns the headers that send a token, by default the stored one.
 * @param {string | null} token
 */
export const authorizationHeaders = (token = localStorage.getItem("token")) => ({
  Authorization: `Bearer ${encodeURIComponent(token ?? "")}`,
});

/**
 * Asks the server whether it accepts a token, by default the stored one.
 * @param {string} [token]
 * @returns {Promise<Access>} "stopped" if the server cannot be reached
 */
export const checkAccess = (token) =>
  fetch("admitted", { cache: "no-store", headers: authorizationHeaders(token) }).then(
    (response) => (response.ok ? "admitted" : "refused"),
    () => "stopped",
  );

// A wrong token must not replace the right one, and neither belongs in a bookmark or a link.
const addressToken = new URLSearchParams(location.search).get("token");
if (addressToken !== null) {
  if ((await checkAccess(addressToken)) === "admitted") localStorage.setItem("token", addressToken);
  history.replaceState(history.state, "", location.pathname + location.hash);
}

// Tells the screens when Python is back after a break, so that they ask again.

/** Fires "reconnect" when a server that had stopped, or had refused this browser, answers again. */
export const connection = new EventTarget();

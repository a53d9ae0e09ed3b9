// The JSON routes.

export const API = "/api/v1";

/** An answer that is not a success; `code` is the server's, or "offline". */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, signal) {
  const content =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response, answer;
  try {
    response = await fetch(API + path, { method, signal, ...content });
    answer = await response.json();
  } catch {
    throw new ApiError("offline", "The table does not answer. Start `cardsharp serve` again: your games are saved.");
  }
  if (!response.ok) throw new ApiError(answer.code, answer.error);
  return answer;
}

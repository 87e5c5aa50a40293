// ink imports React's developer tools, an optional package, and uses them only when `DEV` is `true`.
export default { initialize(): void {}, connectToDevTools(): void {} };

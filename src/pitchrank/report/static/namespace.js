// The report's one global name. A page on the file system may not load ES modules, so each script
// is a function that takes what it needs from here, and adds what it offers under its file's name.

// biome-ignore lint/correctness/noUnusedVariables: every other script uses it
const pitchrank = {};

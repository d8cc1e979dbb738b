import js from '@eslint/js';
import globals from 'globals';

export default [
    { ignores: ['target/', 'book/', '.*/'] },
    js.configs.recommended,
    { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error', curly: 'error' } },
    {
        files: ['demos/{web,editor,worker}/js/**'],
        languageOptions: { globals: { ...globals.browser, path_to_root: 'readonly' } },
    },
    {
        files: ['demos/web/offline/**'],
        languageOptions: { globals: { ...globals.serviceworker, BOOK: 'readonly' } },
    },
    // Tests and benchmarks run in Node.js, and send functions to the page.
    {
        files: ['demos/web/{tests,bench}/**'],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
];

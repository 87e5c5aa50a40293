declare module 'cliui';

// The package's types are declared for its main file, which Node.js cannot load as a module.
declare module 'wgsl_reflect/wgsl_reflect.module.js' {
    export * from 'wgsl_reflect';
}

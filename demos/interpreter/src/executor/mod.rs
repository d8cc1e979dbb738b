pub struct Executor;

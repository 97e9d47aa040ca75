namespace System.Threading.Tasks
{
    public static class TaskExtensions
    {
        public static Task Unwrap(this Task<Task> task) => Task.Unwrap<Task, bool>(task ?? throw Error.Null("task"));
        public static Task<TResult> Unwrap<TResult>(this Task<Task<TResult>> task) =>
            Task.Unwrap<Task<TResult>, TResult>(task ?? throw Error.Null("task"));
    }
}

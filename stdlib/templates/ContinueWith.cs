//| assembly | $Self         | $Made            | $Arity       | $Callback                               | $callback            | $parameter     | $argument | $state
//| mscorlib | Task          | Task             |              | Action<Task>                            | continuationAction   |                |           | null
//| mscorlib | Task          | Task             |              | Action<Task, object>                    | continuationAction   | , object state | , state   | state
//| mscorlib | Task          | Task<TResult>    | <TResult>    | Func<Task, TResult>                     | continuationFunction |                |           | null
//| mscorlib | Task          | Task<TResult>    | <TResult>    | Func<Task, object, TResult>             | continuationFunction | , object state | , state   | state
//| mscorlib | Task<TResult> | Task             |              | Action<Task<TResult>>                   | continuationAction   |                |           | null
//| mscorlib | Task<TResult> | Task             |              | Action<Task<TResult>, object>           | continuationAction   | , object state | , state   | state
//| mscorlib | Task<TResult> | Task<TNewResult> | <TNewResult> | Func<Task<TResult>, TNewResult>         | continuationFunction |                |           | null
//| mscorlib | Task<TResult> | Task<TNewResult> | <TNewResult> | Func<Task<TResult>, object, TNewResult> | continuationFunction | , object state | , state   | state

namespace System.Threading.Tasks
{
    public partial class $Self
    {
        public $Made ContinueWith$Arity($Callback $callback$parameter) =>
            ContinueWith($callback$argument, CancellationToken.None);
        public $Made ContinueWith$Arity($Callback $callback$parameter, CancellationToken cancellationToken) =>
            ContinueWith($callback$argument, cancellationToken, TaskContinuationOptions.None, TaskScheduler.Current);
        public $Made ContinueWith$Arity($Callback $callback$parameter, TaskContinuationOptions continuationOptions) =>
            ContinueWith($callback$argument, CancellationToken.None, continuationOptions, TaskScheduler.Current);
        public $Made ContinueWith$Arity($Callback $callback$parameter, TaskScheduler scheduler) =>
            ContinueWith($callback$argument, CancellationToken.None, TaskContinuationOptions.None, scheduler);

        public $Made ContinueWith$Arity($Callback $callback$parameter, CancellationToken cancellationToken,
            TaskContinuationOptions continuationOptions, TaskScheduler scheduler)
        {
            if ($callback == null) throw Error.Null("$callback");
            var options = (TaskCreationOptions)(byte)continuationOptions;
            var task = new $Made(() => $callback(this$argument), cancellationToken, options) { AsyncState = $state };
            return Follow(task, continuationOptions, scheduler);
        }
    }
}

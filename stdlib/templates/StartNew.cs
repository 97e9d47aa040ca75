//| assembly | $Self                | $Made         | $Arity    | $Callback             | $callback | $parameter     | $argument
//| mscorlib | TaskFactory          | Task          |           | Action                | action    |                |
//| mscorlib | TaskFactory          | Task          |           | Action<object>        | action    | , object state | , state
//| mscorlib | TaskFactory          | Task<TResult> | <TResult> | Func<TResult>         | function  |                |
//| mscorlib | TaskFactory          | Task<TResult> | <TResult> | Func<object, TResult> | function  | , object state | , state
//| mscorlib | TaskFactory<TResult> | Task<TResult> |           | Func<TResult>         | function  |                |
//| mscorlib | TaskFactory<TResult> | Task<TResult> |           | Func<object, TResult> | function  | , object state | , state

namespace System.Threading.Tasks
{
    public partial class $Self
    {
        public $Made StartNew$Arity($Callback $callback$parameter) => StartNew($callback$argument, CancellationToken);
        public $Made StartNew$Arity($Callback $callback$parameter, CancellationToken cancellationToken) =>
            StartNew($callback$argument, cancellationToken, CreationOptions, Scheduler ?? TaskScheduler.Current);
        public $Made StartNew$Arity($Callback $callback$parameter, TaskCreationOptions creationOptions) =>
            StartNew($callback$argument, CancellationToken, creationOptions, Scheduler ?? TaskScheduler.Current);
        public $Made StartNew$Arity($Callback $callback$parameter, CancellationToken cancellationToken,
            TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
            Task.Started(($Made)new $Made($callback$argument, cancellationToken, creationOptions).On(scheduler));
    }
}

%% The Erlang side of the `jobs` and `swap` benchmarks. Each entry point prints one number.
-module(rally).
-behaviour(gen_server).
-export([jobs/1, swap/1]).
-export([init/1, handle_call/3, handle_cast/2, code_change/3]).

%% Messages a second among pairs of processes that each count their hits.
-spec jobs([string()]) -> no_return().
jobs(Arguments) ->
    [Pairs, Hits] = [list_to_integer(A) || A <- Arguments],
    Umpire = self(),
    Player = fun() -> spawn(fun() -> rally(Umpire, 0) end) end,
    Start = erlang:monotonic_time(microsecond),
    [Player() ! {Player(), Hits, <<"0123456789abcdef">>} || _ <- lists:seq(1, Pairs)],
    Total = lists:sum([receive {count, Count} -> Count end || _ <- lists:seq(1, 2 * Pairs)]),
    Elapsed = erlang:monotonic_time(microsecond) - Start,
    Total = Pairs * Hits,
    finish(Total * 1.0e6 / Elapsed).

-spec rally(pid(), non_neg_integer()) -> term().
rally(Umpire, Count) ->
    receive
        {Partner, 1, _Ball} ->
            Partner ! stop,
            Umpire ! {count, Count + 1};
        {Partner, Left, Ball} ->
            Partner ! {self(), Left - 1, Ball},
            rally(Umpire, Count + 1);
        stop ->
            Umpire ! {count, Count}
    end.

%% Microseconds to suspend every server, load new code, convert their states and resume them, as a
%% release upgrade does.
-spec swap([string()]) -> no_return().
swap([Count]) ->
    Servers = [element(2, gen_server:start(?MODULE, [], []))
               || _ <- lists:seq(1, list_to_integer(Count))],
    {?MODULE, Code, File} = code:get_object_code(?MODULE),
    Start = erlang:monotonic_time(microsecond),
    [ok = sys:suspend(Server) || Server <- Servers],
    {module, ?MODULE} = code:load_binary(?MODULE, File, Code),
    [ok = sys:change_code(Server, ?MODULE, old, []) || Server <- Servers],
    [ok = sys:resume(Server) || Server <- Servers],
    Elapsed = erlang:monotonic_time(microsecond) - Start,
    [2 = gen_server:call(Server, version) || Server <- Servers],
    finish(Elapsed).

-spec finish(number()) -> no_return().
finish(Figure) ->
    io:format("~p~n", [Figure]),
    halt().

-spec init([]) -> {ok, pos_integer()}.
init([]) ->
    {ok, 1}.

-spec handle_call(version, gen_server:from(), pos_integer()) ->
    {reply, pos_integer(), pos_integer()}.
handle_call(version, _From, Version) ->
    {reply, Version, Version}.

-spec handle_cast(term(), pos_integer()) -> {noreply, pos_integer()}.
handle_cast(_Message, Version) ->
    {noreply, Version}.

-spec code_change(term(), pos_integer(), term()) -> {ok, pos_integer()}.
code_change(_Old, Version, _Extra) ->
    {ok, Version + 1}.

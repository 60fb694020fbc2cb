% Plays the first free cell, for the manual's Prolog recipes. The port is the last argument.

main :-
    current_prolog_flag(argv, Arguments),
    last(Arguments, Text),
    atom_number(Text, Port),
    tcp_connect(localhost:Port, Server, []),
    play(Server, []).

% Moves holds the first board and each cell played, the latest first.
play(Server, Moves) :-
    read(Server, Message),
    (   memberchk(Message, [end, end_of_file])
    ->  true
    ;   Message =.. [Name|Cells],
        memberchk(Name, [second_move, third_move, next_move])
    ->  reverse(Cells, Latest),
        append(Latest, Moves, Known),
        Known = [Board|_],
        once((between(1, 9, Cell), \+ nextto(Cell, Board, Known))),
        format(Server, "~d~n", [Cell]),
        flush_output(Server),
        play(Server, [Cell|Known])
    ;   play(Server, Moves)
    ).

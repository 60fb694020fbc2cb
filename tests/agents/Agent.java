import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;

/** Plays the first free cell, for the manual's Java recipes: java Agent -p PORT. */
public class Agent {
    public static void main(String[] arguments) throws IOException {
        try (Socket server = new Socket("localhost", Integer.parseInt(arguments[1]))) {
            BufferedReader in = new BufferedReader(new InputStreamReader(server.getInputStream()));
            String moves = "";
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (line.matches("(second|third|next)_move.*")) {
                    moves += line.replaceAll("\\D", "");
                    String board = moves.substring(moves.length() - 1);
                    int cell = 1;
                    while (moves.contains(board + cell)) {
                        cell++;
                    }
                    moves += cell;
                    server.getOutputStream().write((cell + "\n").getBytes());
                }
            }
        }
    }
}

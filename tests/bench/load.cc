// Sends gRPC calls to a server on loopback, straight over nghttp2. It is as light as h2load, which
// can send only one body and reads no gRPC status.
//
//   load PORT CALLS_FILE CONNECTIONS STREAMS SECONDS PER_SECOND OUT_FOLDER
//
// CALLS_FILE has a path and a request for each call, each after its 32-bit length; calls are made
// in turn, over and over. PER_SECOND is 0 for as fast as replies come. $SKILLD_TOKEN is sent if
// set. OUT_FOLDER gets `results`, a Result for each call, and `replies`, the first reply to each
// of the first thousand calls, after its length.

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <nghttp2/nghttp2.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kFrameHeader = 5;
constexpr int32_t kWindow = 1 << 30;

struct Call {
  std::string path;
  std::string body;
};

struct Result {
  uint32_t call = 0;
  uint32_t status = 2;  // UNKNOWN, until the trailers say otherwise.
  uint32_t bytes = 0;
  uint32_t microseconds = 0;
};

struct Exchange {
  Result result;
  std::string_view unsent;
  std::string* reply;  // Null unless it is to be kept.
  Clock::time_point start = Clock::now();
};

struct Run {
  std::vector<Call> calls;
  std::string authorization;
  size_t started = 0;
  std::vector<Result> results;
  std::vector<std::string> replies;
};

void Require(bool condition, const char* what) {
  if (condition) return;
  std::perror(what);
  std::exit(1);
}

Exchange& ExchangeOf(nghttp2_session* session, int32_t stream) {
  return *static_cast<Exchange*>(nghttp2_session_get_stream_user_data(session, stream));
}

nghttp2_nv Header(std::string_view name, std::string_view value) {
  const auto bytes = [](std::string_view text) {
    return reinterpret_cast<uint8_t*>(const_cast<char*>(text.data()));
  };
  return {bytes(name), bytes(value), name.size(), value.size(), NGHTTP2_NV_FLAG_NONE};
}

class Connection {
 public:
  Connection(Run& run, uint16_t port) : run_(run), socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    Require(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0,
            "connect");
    const int on = 1;
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
    nghttp2_session_callbacks* callbacks = nullptr;
    nghttp2_session_callbacks_new(&callbacks);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, OnHeader);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, OnData);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, OnClose);
    nghttp2_session_client_new(&session_, callbacks, this);
    nghttp2_session_callbacks_del(callbacks);
    const nghttp2_settings_entry window{NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, kWindow};
    nghttp2_submit_settings(session_, NGHTTP2_FLAG_NONE, &window, 1);
    nghttp2_session_set_local_window_size(session_, NGHTTP2_FLAG_NONE, 0, kWindow);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    nghttp2_session_del(session_);
    close(socket_);
  }

  int descriptor() const { return socket_; }
  int open_calls() const { return open_calls_; }

  void StartCall() {
    const size_t number = run_.started++;
    const auto index = static_cast<uint32_t>(number % run_.calls.size());
    const Call& call = run_.calls[index];
    auto* exchange = new Exchange{
        {index}, call.body, number < run_.replies.size() ? &run_.replies[number] : nullptr};
    const std::vector<nghttp2_nv> headers = {Header(":method", "POST"),
                                             Header(":scheme", "http"),
                                             Header(":authority", "localhost"),
                                             Header(":path", call.path),
                                             Header("content-type", "application/grpc"),
                                             Header("te", "trailers"),
                                             Header("authorization", run_.authorization)};
    const nghttp2_data_provider body{{.ptr = exchange}, ReadBody};
    nghttp2_submit_request(session_, nullptr, headers.data(),
                           headers.size() - (run_.authorization.empty() ? 1 : 0), &body, exchange);
    ++open_calls_;
  }

  void Send() {
    std::string out;
    const uint8_t* data = nullptr;
    for (ssize_t size = 0; (size = nghttp2_session_mem_send(session_, &data)) > 0;) {
      out.append(reinterpret_cast<const char*>(data), size);
    }
    Require(out.empty() || write(socket_, out.data(), out.size()) == std::ssize(out), "write");
  }

  void Receive() {
    const ssize_t size = read(socket_, input_.data(), input_.size());
    Require(size > 0 && nghttp2_session_mem_recv(session_, input_.data(), size) == size, "read");
  }

 private:
  static ssize_t ReadBody(nghttp2_session*, int32_t, uint8_t* buffer, size_t room, uint32_t* flags,
                          nghttp2_data_source* source, void*) {
    std::string_view& unsent = static_cast<Exchange*>(source->ptr)->unsent;
    const size_t size = unsent.copy(reinterpret_cast<char*>(buffer), room);
    unsent.remove_prefix(size);
    if (unsent.empty()) *flags |= NGHTTP2_DATA_FLAG_EOF;
    return static_cast<ssize_t>(size);
  }

  static int OnHeader(nghttp2_session* session, const nghttp2_frame* frame, const uint8_t* name,
                      size_t, const uint8_t* value, size_t, uint8_t, void*) {
    if (std::string_view(reinterpret_cast<const char*>(name)) == "grpc-status") {
      ExchangeOf(session, frame->hd.stream_id).result.status =
          std::stoi(reinterpret_cast<const char*>(value));
    }
    return 0;
  }

  static int OnData(nghttp2_session* session, uint8_t, int32_t stream, const uint8_t* data,
                    size_t size, void*) {
    Exchange& exchange = ExchangeOf(session, stream);
    exchange.result.bytes += size;
    if (exchange.reply != nullptr)
      exchange.reply->append(reinterpret_cast<const char*>(data), size);
    return 0;
  }

  static int OnClose(nghttp2_session* session, int32_t stream, uint32_t, void* self) {
    Exchange* exchange = &ExchangeOf(session, stream);
    exchange->result.microseconds = (Clock::now() - exchange->start) / std::chrono::microseconds(1);
    static_cast<Connection*>(self)->run_.results.push_back(exchange->result);
    --static_cast<Connection*>(self)->open_calls_;
    delete exchange;
    return 0;
  }

  Run& run_;
  const int socket_;
  nghttp2_session* session_ = nullptr;
  std::vector<uint8_t> input_ = std::vector<uint8_t>(256UL * 1024);
  int open_calls_ = 0;
};

std::vector<Call> ReadCalls(const char* path) {
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](std::string& text) {
    uint32_t size = 0;
    file.read(reinterpret_cast<char*>(&size), sizeof(size));
    text.resize(size);
    return static_cast<bool>(file.read(text.data(), size));
  };
  std::vector<Call> calls;
  for (Call call; read(call.path) && read(call.body); calls.push_back(call)) {
    const uint32_t size = htonl(call.body.size());
    call.body.insert(0, '\0' + std::string(reinterpret_cast<const char*>(&size), sizeof(size)));
  }
  return calls;
}

void Drive(Run& run, std::deque<Connection>& connections, int streams, double seconds,
           double rate) {
  std::vector<pollfd> sockets;
  sockets.reserve(connections.size());
  for (const Connection& connection : connections)
    sockets.push_back({connection.descriptor(), POLLIN});
  const Clock::time_point start = Clock::now();
  double now = 0;
  while (now < seconds || run.results.size() < run.started) {
    Require(now < seconds + 30, "the server stopped answering");
    for (Connection& connection : connections) {
      while (now < seconds && connection.open_calls() < streams &&
             (rate == 0 || static_cast<double>(run.started) <= now * rate)) {
        connection.StartCall();
      }
      connection.Send();
    }
    poll(sockets.data(), sockets.size(), rate == 0 ? 100 : 2);
    for (size_t i = 0; i < sockets.size(); ++i) {
      if (sockets[i].revents != 0) connections[i].Receive();
    }
    now = std::chrono::duration<double>(Clock::now() - start).count();
  }
  std::printf("%f\n", now);
}

void Save(const Run& run, const std::string& folder) {
  std::ofstream(folder + "/results", std::ios::binary)
      .write(reinterpret_cast<const char*>(run.results.data()),
             static_cast<std::streamsize>(run.results.size() * sizeof(Result)));
  std::ofstream replies(folder + "/replies", std::ios::binary);
  for (const std::string& reply : run.replies) {
    if (reply.empty()) break;
    const uint32_t size = reply.size() - kFrameHeader;
    replies.write(reinterpret_cast<const char*>(&size), sizeof(size)) << reply.substr(kFrameHeader);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 8) return 2;
  Run run{.calls = ReadCalls(argv[2])};
  run.replies.resize(std::min<size_t>(run.calls.size(), 1000));
  if (const char* token = std::getenv("SKILLD_TOKEN"))
    run.authorization = std::string("Bearer ") + token;
  std::deque<Connection> connections;
  for (int i = std::stoi(argv[3]); i > 0; --i) connections.emplace_back(run, std::stoi(argv[1]));
  Drive(run, connections, std::stoi(argv[4]), std::stod(argv[5]), std::stod(argv[6]));
  Save(run, argv[7]);
}

#include "servt/process/handover.h"

#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>

typedef union {
    char bytes[64 + sizeof(int) * NET_MAX_ADDRESSES]; /* CMSG_SPACE is no constant on macOS. */
    struct cmsghdr header;
} Enclosure;

static struct msghdr make_message(struct iovec *text, Enclosure *enclosure, int sockets) {
    *enclosure = (Enclosure){{0}};
    return (struct msghdr){.msg_iov = text,
                           .msg_iovlen = 1,
                           .msg_control = sockets > 0 ? enclosure : NULL,
                           .msg_controllen = sockets > 0 ? CMSG_SPACE(sizeof(int) * sockets) : 0};
}

bool handover_send(int channel, HandoverStage stage, const Listener *listener) {
    char byte = (char)stage;
    struct iovec text = {&byte, 1};
    Enclosure enclosure;
    struct msghdr message = make_message(&text, &enclosure, listener->count);
    size_t size = sizeof(int) * listener->count;
    enclosure.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&enclosure.header), listener->descriptors, size);
    return sendmsg(channel, &message, 0) == 1;
}

HandoverStage handover_receive(int channel, Listener *listener) {
    char byte = HANDOVER_NONE;
    struct iovec text = {&byte, 1};
    Enclosure enclosure;
    struct msghdr message = make_message(&text, &enclosure, NET_MAX_ADDRESSES);
    if (recvmsg(channel, &message, 0) == 1 && enclosure.header.cmsg_type == SCM_RIGHTS) {
        net_stop_listening(listener);
        size_t size = enclosure.header.cmsg_len - CMSG_LEN(0);
        size = size < sizeof listener->descriptors ? size : sizeof listener->descriptors;
        memcpy(listener->descriptors, CMSG_DATA(&enclosure.header), size);
        for (; listener->count < (int)(size / sizeof(int)); listener->count++) {
            fcntl(listener->descriptors[listener->count], F_SETFD, FD_CLOEXEC);
        }
    }
    return byte == HANDOVER_STARTING || byte == HANDOVER_READY ? (HandoverStage)byte
                                                               : HANDOVER_NONE;
}

// A linked list in managed memory, through a class's own operator new.
#include <iostream>

struct Managed {
    void* operator new(size_t bytes) {
        void* p;
        cudaMallocManaged(&p, bytes);
        return p;
    }

    void operator delete(void* p) { cudaFree(p); }
};

struct Node : Managed {
    int value;
    Node* next;

    Node(int v, Node* n) : value(v), next(n) {}
};

__global__ void squareAll(Node* head) {
    Node* node = head;
    for (int i = 0; node && i < threadIdx.x; ++i) {
        node = node->next;
    }
    if (node) {
        node->value *= node->value;
    }
}

int main() {
    Node* head = nullptr;
    for (int i = 1; i <= 5; ++i) {
        head = new Node(i, head);
    }
    squareAll<<<1, 8>>>(head);
    cudaDeviceSynchronize();
    while (head) {
        std::cout << head->value << "\n";
        Node* next = head->next;
        delete head;
        head = next;
    }
    return 0;
}
